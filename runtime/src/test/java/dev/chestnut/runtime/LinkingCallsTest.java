package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WeightsReport.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a long match does to its folder and its thread. */
class LinkingCallsTest {
    private static final MatchFileRequest REQUEST = new MatchFileRequest(
            MatchRequest.of("firms").withOn(SearchFixture.pairings("name=name", "city=city")),
            ReadOptions.DEFAULTS,
            FileFormat.CSV);

    private final List<String> notices = new ArrayList<>();

    @TempDir
    Path data;

    @BeforeEach
    void loadFirms() {
        try (Chestnut writer = folder().open()) {
            writer.load(Scope.DEFAULT, List.of(firms(60)), LoadOptions.DEFAULTS, Progress.NONE);
        }
    }

    @Test
    void readOnly_keepsNoWeights_andSaysNothing() {
        try (Chestnut reader = folder().readOnly(true).open()) {
            assertThat(weightsFor(reader, 60)).isEqualTo(Source.LEARNED);
            assertThat(weightsFor(reader, 1)).isEqualTo(Source.BUNDLED);
        }
        assertThat(notices).isEmpty();
    }

    @Test
    void readerThatKeepsWeights_holdsNoLockWhileItMatches() {
        try (Chestnut reader = folder().readOnly(true).readerKeepsWeights(true).open()) {
            reader.matchFile(
                    Scope.DEFAULT, REQUEST, firms(60), OutputStream.nullOutputStream(), (step, done, total) -> {
                        if (step == Progress.Step.MATCHING) {
                            folder().open().close();
                        }
                    });
            assertThat(weightsFor(reader, 1)).isEqualTo(Source.KEPT);
        }
        try (Chestnut writer = folder().open()) {
            assertThat(weightsFor(writer, 1)).isEqualTo(Source.KEPT);
        }
        assertThat(notices).isEmpty();
    }

    @Test
    void readerBesideAWriter_matchesWithoutWaiting_andSaysThatItKeptNothing() {
        try (Chestnut writer = folder().open();
                Chestnut reader =
                        folder().readOnly(true).readerKeepsWeights(true).open()) {
            assertThat(weightsFor(reader, 60)).isEqualTo(Source.LEARNED);
            assertThat(weightsFor(writer, 1)).isEqualTo(Source.BUNDLED);
        }
        assertThat(notices).singleElement().asString().contains("not kept", "Another writer");
    }

    @Test
    void readerOfAFolderThatCannotBeWritten_matches_andSaysThatItKeptNothing() throws IOException {
        // Unlike a permission, this stops a superuser too.
        Files.delete(data.resolve("lock"));
        Files.createDirectory(data.resolve("lock"));

        try (Chestnut reader = folder().readOnly(true).readerKeepsWeights(true).open()) {
            assertThat(weightsFor(reader, 60)).isEqualTo(Source.LEARNED);
        }
        assertThat(notices).singleElement().asString().contains("not kept", "Cannot write");
    }

    @Test
    void interruptedThread_stopsAtEachStep_andLeavesTheStoreUsable() {
        try (Chestnut chestnut = folder().open()) {
            for (Progress.Step at : List.of(
                    Progress.Step.READING, Progress.Step.LEARNING, Progress.Step.MATCHING, Progress.Step.WRITING)) {
                ByteArrayOutputStream out = new ByteArrayOutputStream();
                assertThatThrownBy(
                                () -> chestnut.matchFile(Scope.DEFAULT, REQUEST, firms(5000), out, interruptingAt(at)))
                        .hasMessageContaining("Interrupted");
                assertThat(Thread.interrupted()).isTrue();
                assertThat(out.toString(UTF_8).lines()).hasSizeLessThan(2000);
            }
            assertThatThrownBy(() -> chestnut.duplicates(
                            Scope.DEFAULT, DuplicatesRequest.of("firms"), interruptingAt(Progress.Step.MATCHING)))
                    .hasMessageContaining("Interrupted");
            assertThat(Thread.interrupted()).isTrue();
            assertThat(weightsFor(chestnut, 60)).isIn(Source.LEARNED, Source.KEPT);
        }
    }

    private static Progress interruptingAt(Progress.Step at) {
        return (step, done, total) -> {
            if (step == at) {
                Thread.currentThread().interrupt();
            }
        };
    }

    private Embedded.Builder folder() {
        return Embedded.builder().data(data).model("none").background(false).notices(notices::add);
    }

    private static Source weightsFor(Chestnut chestnut, int rows) {
        return chestnut.matchFile(Scope.DEFAULT, REQUEST, firms(rows), OutputStream.nullOutputStream(), Progress.NONE)
                .weights()
                .source();
    }

    private static Input firms(int rows) {
        String csv = "name,city\n"
                + SearchFixture.lines(rows, n -> SearchFixture.word(n) + " Works," + SearchFixture.word(n % 20 + 9000));
        return Input.of("firms.csv", new ByteArrayInputStream(csv.getBytes(UTF_8)));
    }
}
