package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check}, {@code backup} and {@code restore}. */
final class SafekeepingTest {
    @TempDir
    Path folder;

    private Shell shell;

    @BeforeEach
    void loadStreets() {
        shell = Shell.in(folder);
        shell.write("streets.csv", CommandTest.STREETS);
        shell.run("load", "streets.csv", "--key", "id", "--match", "street_name")
                .succeeded();
    }

    @Test
    void check_failsOnALostIndex_untilItIsRepaired_throughAServerToo() throws IOException {
        IOUtils.rm(folder.resolve("chestnut-data/spelling"));
        Outcome faulty = shell.run("check");
        assertThat(faulty.code()).isOne();
        assertThat(faulty.out()).contains("faulty", "spelling index");
        assertThat(faulty.err()).contains("check --repair");

        try (Background server = Background.serve(shell)) {
            assertThat(shell.run("check", "--repair", "--url", server.url())
                            .succeeded()
                            .out())
                    .contains("repaired");
        }

        assertThat(shell.run("check", "--format", "json")
                        .json()
                        .get(0)
                        .get("state")
                        .asText())
                .isEqualTo("clean");
    }

    @Test
    void backup_ofAServedFolder_isRestoredOnlyWithConsent() {
        try (Background server = Background.serve(shell)) {
            assertThat(shell.run("backup", "saved").lines())
                    .singleElement()
                    .asString()
                    .startsWith("Saved 4 rows in 1 table");
            assertThat(shell.run("backup", "other", "--url", server.url()).misuse())
                    .contains("--data");
            assertThat(shell.run("restore", "saved", "--yes").failure()).contains("Stop it first");
            shell.run("schema", "delete", "streets", "--yes").succeeded();
        }
        assertThat(shell.run("backup", "saved").failure()).contains("already holds");
        assertThat(shell.run("restore", "saved").misuse()).contains("--yes");

        shell.run("restore", "saved", "--yes").succeeded();

        assertThat(shell.run("search", "chesnut st", "--format", "json")
                        .json()
                        .at("/matches/0/row_count")
                        .asInt())
                .isEqualTo(2);
    }
}
