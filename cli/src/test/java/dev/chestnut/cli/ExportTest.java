package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import org.junit.jupiter.api.Test;

final class ExportTest extends CommandTest {
    @Test
    void standardOutput_takesTheRowsThatPass() {
        loadStreets();

        assertThat(shell.run("export", "--where", "{\"id\": {\"eq\": 4}}").lines())
                .containsExactly("Id,Street Name,City,Length", "4,LA PEÑA BLVD,Dover,");
        assertThat(shell.run("export", "--where", "{\"id\": {\"eq\": 4}}", "--format", "jsonl")
                        .lines())
                .containsExactly("{\"id\":4,\"street_name\":\"LA PEÑA BLVD\",\"city\":\"Dover\",\"length\":null}");
    }

    @Test
    void files_takeTheFormatOfTheirEndingAndLoadBack() {
        loadStreets();

        for (String name : List.of("out.xlsx", "out.TSV", "out.json", "out.jsonl.gz")) {
            assertThat(shell.run("export", "--output", name).succeeded().out()).startsWith("Wrote 4 rows");
            shell.run("load", name, "--schema", "streets", "--collection", "copy", "--replace")
                    .succeeded();
            assertThat(storedIds("copy")).containsExactly(1, 2, 3, 4);
        }
    }

    @Test
    void aFailedExport_leavesTheOldFile() {
        loadStreets();
        shell.write("out.csv", "kept");

        assertThat(shell.run("export", "--where", "{\"town\": {\"eq\": \"x\"}}", "--output", "out.csv")
                        .failure())
                .contains("town");

        assertThat(folder.resolve("out.csv")).hasContent("kept");
        assertThat(folder).isDirectoryNotContaining("glob:**.part");
    }

    @Test
    void storedText_actsOnNoTerminalOrSpreadsheet() {
        shell.write("notes.jsonl", "{\"note\": \"=SUM(A1) \\u001b[2J \\u009b \\u202e\"}\n");
        shell.run("load", "notes.jsonl", "--match", "note").succeeded();
        Shell terminal = shell.onTerminal(100);

        for (String format : List.of("table", "json", "jsonl", "csv")) {
            Shell formatted = terminal.with("CHESTNUT_FORMAT", format);
            for (Outcome shown : List.of(
                    formatted.run("export"),
                    formatted.run("search", "sum a1"),
                    formatted.run("query", "{ notes { note } }"))) {
                assertThat(shown.succeeded().out()).contains("SUM(A1)").doesNotContainPattern("[\\x1b\\x9b\\u202e]");
            }
        }
        assertThat(shell.run("query", "{ notes { note } }", "--format", "csv").out())
                .contains("'=SUM");
        assertThat(shell.run("export").out()).contains("'=SUM");
        assertThat(shell.run("export", "--raw").out())
                .contains("=SUM(A1) \033[2J")
                .doesNotContain("'");
    }

    @Test
    void aClosedPipeIsQuiet_andAFullDiskIsNot() {
        loadStreets();

        assertThat(exportFailingWith("Broken pipe")).isEqualTo(new Outcome(0, "", ""));
        assertThat(exportFailingWith("No space left on device").failure()).contains("No space left");
    }

    private Outcome exportFailingWith(String message) {
        OutputStream out = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException(message);
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = shell.run(out, err, action -> {}, "export");
        return new Outcome(code, "", err.toString(StandardCharsets.UTF_8));
    }
}
