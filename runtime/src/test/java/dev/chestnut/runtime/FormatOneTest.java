package dev.chestnut.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.Resources;
import dev.chestnut.api.ApiKey;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.stage.Backend;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Opens a data folder that was written in format 1. Once that format is released, the archive must never be made again:
 * a later format passes this test through a migration.
 */
class FormatOneTest extends EngineTest {
    private static final URI ARCHIVE =
            URI.create(Resources.getResource("format-1.zip").toString());
    private static final Scope OTHER = new Scope("acme", "notes");
    private static final String NOTES = "text\nZinc\nAsh\nZinc";
    private static final String STREETS = """
            {'fields': [{'name': 'id', 'type': 'long', 'primary_key': true}, %s, {'name': 'city'},
                        {'name': 'length', 'type': 'float'}, {'name': 'opened', 'type': 'date'},
                        {'name': 'seen', 'type': 'timestamp'}],
             'query-indexes': ['length', 'opened', 'seen', %s]}""";

    /** What the folder holds, pending work included. */
    static final class Maker extends EngineTest {
        public static void main(String[] arguments) {
            Maker maker = new Maker();
            maker.folder = Path.of(arguments[0]);
            maker.restartWith(TestModels.LETTERS);
            maker.putSchema("streets", STREETS.formatted("{'name': 'name', 'indexed': true}", "['name', 'city']"));
            maker.load("streets.csv", """
                    id,name,city,length,opened,seen
                    2,CHESTNUT ST,Salem,0.10,1998-10-18,2031-06-23T09:30:00+02:00
                    9007199254740995,LA PEÑA BLVD,Dover,-7.5,,
                    3,GONE RD,Dover,,,""");
            maker.chestnut.delete(SCOPE, "streets", Map.of("id", Map.of("eq", "3")));
            maker.load(
                    "streets.csv",
                    "id,name,city\n10,ELM CT,Salem",
                    LoadOptions.builder().waitForVectors(false));
            maker.load(OTHER, "notes.csv", NOTES, LoadOptions.builder());
            maker.putSchema(
                    "streets",
                    STREETS.formatted(
                            "{'name': 'street', 'renamed_from': 'name', 'indexed': true}",
                            "['street', 'city'], 'city'"));
            maker.chestnut
                    .config()
                    .put(
                            TENANT,
                            "fixture",
                            "token",
                            maker.chestnut
                                    .keys()
                                    .create("acme", "reports", true)
                                    .token());
            maker.closeChestnut();
        }
    }

    @Override
    protected Backend openPorts() {
        Path data = folder.resolve("data");
        if (!Files.exists(data)) {
            unpack(data);
        }
        return super.openPorts();
    }

    private static void unpack(Path data) {
        try (FileSystem archive = FileSystems.newFileSystem(Path.of(ARCHIVE));
                Stream<Path> files = Files.walk(archive.getPath(""))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Path copy = data.resolve(file.toString());
                MoreFiles.createParentDirectories(copy);
                Files.copy(file, copy);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Test
    void rows_readBackWhole_throughEveryIndex() {
        assertThat(column("{ streets { id } }")).containsExactly("2", "10", "9007199254740995");
        assertThat(
                        rows(
                                "{ streets(where: {street: {eq: \"CHESTNUT ST\"}, city: {eq: \"Salem\"}}) { length opened seen } }"))
                .containsExactly(Map.of(
                        "length", new BigDecimal("0.10"), "opened", "1998-10-18", "seen", "2031-06-23T09:30:00+02:00"));
        assertThat(column("{ streets(where: {length: {lt: 0}}) { street } }")).containsExactly("LA PEÑA BLVD");
        assertThat(chestnut.check(TENANT, Progress.NONE).clean()).isTrue();
    }

    @Test
    void storedSpellings_areFoundByTodaysTerms() {
        restartWith(ModelChoice.NONE);

        assertThat(search("chesnut street").matches().getFirst().text()).isEqualTo("CHESTNUT ST");
        assertThat(search("pena").matches().getFirst().text()).isEqualTo("LA PEÑA BLVD");
    }

    @Test
    void pendingWork_isFinished_andStoredVectorsAreKept() {
        assertThat(status("streets").backfill().indexes()).containsExactly("city");

        assertThat(catchUp()).isEqualTo(new CatchUpReport(3, 1));

        assertThat(models.embedded).containsExactly("ELM CT");
        assertThat(chestnut.nearest(SCOPE, new NearestRequest(chestnut.embed(List.of("elm")), "streets", null, 5)))
                .hasSize(3);
    }

    @Test
    void rows_keepTheirIds_soLoadingThemAgainAddsNone() {
        load(OTHER, "notes.csv", NOTES, LoadOptions.builder());

        assertThat(rows(OTHER, "{ notes { text } }"))
                .extracting(row -> row.get("text"))
                .containsExactly("Zinc", "Ash", "Zinc");
        assertThat(load(
                                "streets.csv",
                                "id,street\n2,CHERRY ST",
                                LoadOptions.builder().update(true))
                        .rowsAfter())
                .isEqualTo(3);
    }

    @Test
    void keys_stillOpenTheirTenant() {
        String token = chestnut.config().get(TENANT, "fixture", "token").orElseThrow();

        assertThat(chestnut.keys().verify(token)).map(ApiKey::tenant).contains("acme");
    }
}
