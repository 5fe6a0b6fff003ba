package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's commands in order, with the default model, and compares the output that it shows. */
final class ReadmeTest {
    private static final Path CHECKOUT = Path.of("..");
    private static final String PROGRAM = "./chestnut";

    @TempDir
    Path folder;

    /** @param shown what it prints, or nothing if the README doesn't say */
    private record Example(String command, String shown) {}

    @Test
    void everyExample_runsAsShown() throws IOException {
        assumeTheModel();
        writeTheUsersFiles();
        Shell shell = new Shell(folder, Map.of(), "", Shell.in(folder).screen());
        List<Example> examples = examples();
        assertThat(examples).anyMatch(example -> !example.shown().isEmpty());

        for (Example example : examples) {
            if (!example.command().startsWith(PROGRAM + " ")) {
                // The build's own scripts can't run inside the build.
                assertThat(CHECKOUT.resolve(Words.after("", example.command())[0]))
                        .isExecutable();
            } else if (example.command().startsWith(PROGRAM + " serve")) {
                serve(shell, example);
            } else {
                Outcome outcome = shell.run(Words.after(PROGRAM, example.command()));
                assertThat(outcome.succeeded().out()).as(example.command()).isNotBlank();
                if (!example.shown().isEmpty()) {
                    assertThat((outcome.out() + outcome.err()).strip())
                            .as("README.md's output of %s", example.command())
                            .isEqualTo(example.shown());
                }
            }
        }
        assertThat(shell.run("load", "matched.xlsx", "--dry-run").succeeded().out())
                .contains("Fernway Mills Ltd");
    }

    /** On any free port, since the usual one may be taken. */
    private static void serve(Shell shell, Example example) {
        String[] args = Stream.concat(
                        Stream.of(Words.after(PROGRAM, example.command())),
                        Stream.of("--port", "0", "--format", "jsonl"))
                .toArray(String[]::new);
        try (Background server = new Background(shell, args)) {
            assertThat(server.url()).startsWith("http://127.0.0.1:");
        }
    }

    private static List<Example> examples() throws IOException {
        List<Example> examples = new ArrayList<>();
        for (MatchResult block : Pattern.compile("(?s)```(sh|console)\n(.*?)```")
                .matcher(Files.readString(CHECKOUT.resolve("README.md")))
                .results()
                .toList()) {
            String example = block.group(1).equals("sh") ? "(?m)^(.+)()" : "(?m)^\\$ (.+)\n((?:(?!\\$ ).*\n)*)";
            Pattern.compile(example)
                    .matcher(block.group(2))
                    .results()
                    .forEach(found -> examples.add(
                            new Example(found.group(1), found.group(2).strip())));
        }
        return examples;
    }

    private void writeTheUsersFiles() {
        Shell elsewhere = Shell.in(folder).with("CHESTNUT_DATA", "scratch");
        elsewhere.write("vendors.csv", "Id,Name,City\n1,Fernway Mills Ltd,Salem\n2,Oakhurst Paper Co,Dover\n");
        elsewhere.write("invoices.csv", "Supplier,Amount\nFERNWAY MILLS LIMITED,120.50\n");
        elsewhere.run("load", "vendors.csv").succeeded();
        elsewhere.run("export", "--output", "vendors.xlsx").succeeded();
    }

    private static void assumeTheModel() {
        try {
            new Embedders(notice -> {}).open(Embedders.DEFAULT_MODEL).close();
        } catch (ChestnutException e) {
            assumeTrue("true".equals(System.getenv("CI")), e.getMessage());
            throw e;
        }
    }
}
