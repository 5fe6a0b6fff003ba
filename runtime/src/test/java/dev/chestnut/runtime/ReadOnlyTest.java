package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A read-only Chestnut beside the folder's writer, which knows nothing of it. */
class ReadOnlyTest extends ChangingRowsTest {

    @BeforeEach
    void loadStreets() {
        replaceWith("CHESTNUT ST");
    }

    @Test
    void match_thatASwapOvertakes_findsTheOldRows_andTheNextCallTheNew() {
        MatchRequest byName = MatchRequest.of("streets").withOn(List.of(new MatchRequest.Pairing("street", "name")));
        Input input = file("input.csv", "street\nChestnut Street\n");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Progress swapping = (step, done, total) -> {
            if (done == 0) {
                replaceWith("CHESTNUT RD");
            }
        };
        try (Chestnut reader = reader(data())) {
            MatchSummary summary = reader.matchFile(
                    SCOPE, new MatchFileRequest(byName, ReadOptions.DEFAULTS, FileFormat.CSV), input, out, swapping);

            assertThat(summary.matched()).isOne();
            assertThat(out.toString(UTF_8)).contains("CHESTNUT ST");
            assertThat(best(reader)).isEqualTo("CHESTNUT RD");
        }
    }

    @Test
    @Override
    void inAndOr_countEveryRowOnce() throws Exception {
        try (Chestnut reader = reader(data())) {
            countWhileRowsMove(reader);
        }
    }

    @Test
    void search_thatASwapOvertakesBeforeItOpensAnIndex_isRunAgain() {
        Backend real = LocalPorts.openReadOnly(data());
        AtomicInteger views = new AtomicInteger();
        Backend overtaken = Reflection.newProxy(Backend.class, (proxy, method, arguments) -> {
            if (method.getName().equals("view") && views.getAndIncrement() == 0) {
                replaceWith("CHESTNUT RD");
            }
            try {
                return method.invoke(real, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        });
        try (Chestnut reader = new Assembly(
                        models, new ModelChoice("none", "none"), Ranker.bundled(), false, notice -> {})
                .over(overtaken)) {
            assertThat(best(reader)).isEqualTo("CHESTNUT RD");
            assertThat(views).hasValue(2);
        }
    }

    @Test
    void reader_refusesRowsThatLackAFile() throws IOException {
        closeChestnut();
        try (Stream<Path> files = Files.list(data().resolve("rows"))) {
            Files.delete(files.filter(file -> file.toString().endsWith(".sst"))
                    .findAny()
                    .orElseThrow());
        }
        assertThatThrownBy(() -> reader(data())).hasMessageContaining("damaged");
    }

    @Test
    void reader_followsOneRestoreAfterAnother() {
        Path monday = backUp("monday");
        replaceWith("CHESTNUT RD");
        Path tuesday = backUp("tuesday");
        Path restored = folder.resolve("restored");
        Backups.restore(monday, restored, notice -> {}, Progress.NONE);

        try (Chestnut reader = reader(restored)) {
            assertThat(best(reader)).isEqualTo("CHESTNUT ST");
            Backups.restoreOver(tuesday, restored, notice -> {}, Progress.NONE);
            assertThat(best(reader)).isEqualTo("CHESTNUT RD");
        }
    }

    @Test
    void reader_refusesAFolderThatIsHalfRestored_untilItIsWhole() throws IOException {
        Path backup = backUp("backup");
        closeChestnut();
        try (Chestnut reader = reader(data())) {
            Files.writeString(data().resolve("format"), "chestnut incomplete\n");
            Files.move(data().resolve("rows"), folder.resolve("gone"));
            for (int call = 0; call < 2; call++) {
                assertThatThrownBy(() -> reader.status(TENANT)).hasMessageContaining("is incomplete");
            }

            Backups.restore(backup, data(), notice -> {}, Progress.NONE);

            assertThat(best(reader)).isEqualTo("CHESTNUT ST");
        }
    }

    private void replaceWith(String street) {
        load("streets.csv", "name\nMILL LANE\n" + street, LoadOptions.builder().replace(true));
    }

    private Path data() {
        return folder.resolve("data");
    }

    private Path backUp(String name) {
        Backups.save(data(), folder.resolve(name), notice -> {}, Progress.NONE);
        return folder.resolve(name);
    }

    private static Chestnut reader(Path data) {
        return Embedded.builder().data(data).model("none").readOnly(true).open();
    }

    private static String best(Chestnut reader) {
        return reader.search(SCOPE, SearchRequest.of("chesnut"))
                .matches()
                .getFirst()
                .text();
    }
}
