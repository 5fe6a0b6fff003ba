package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;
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

/** Runs the commands of the README and the walk-throughs in order, with the default model, and compares their output. */
final class ReadmeTest {
    private static final Path CHECKOUT = Path.of("..");
    private static final String HIDE_NOTICES = " 2>/dev/null";

    @TempDir
    Path folder;

    /** @param shown what it prints, or nothing if the page doesn't say */
    private record Example(String command, String input, String shown) {
        static Example of(String line, String below) {
            String[] parts = (line + "\n" + below).split(" <<'END'\n|(?<=\n)END\n", -1);
            return parts.length == 1
                    ? new Example(line, "", below.strip())
                    : new Example(parts[0], parts[1], parts[2].strip());
        }
    }

    @Test
    void everyExample_runsAsShown() throws IOException {
        assumeTheModel();
        writeTheUsersFiles();

        follow("README.md", "./chestnut");

        assertThat(shell().run("load", "matched.xlsx", "--dry-run").succeeded().out())
                .contains("Fernway Mills Ltd");
    }

    @Test
    void everyWalkthrough_runsAsShown() throws IOException {
        assumeTheModel();

        follow("docs/walkthroughs.md", "chestnut");
    }

    private Shell shell() {
        return new Shell(folder, Map.of(), "", Shell.in(folder).screen());
    }

    private void follow(String page, String program) throws IOException {
        List<Example> examples = examples(page);
        assertThat(examples).anyMatch(example -> !example.shown().isEmpty());

        for (Example example : examples) {
            String command = example.command();
            if (!command.startsWith(program + " ")) {
                // The build's own scripts can't run inside the build.
                assertThat(CHECKOUT.resolve(Words.after("", command)[0])).isExecutable();
                continue;
            }
            String[] args = Words.after(program, command.replace(HIDE_NOTICES, ""));
            if (args[0].equals("serve")) {
                serve(shell(), args);
            } else if (args[0].equals("ask")) {
                // It needs the reader's own language model, so a page can't say what it prints.
                assertThatNoException().isThrownBy(() -> Parser.detached().parse(List.of(args)));
                assertThat(example.shown()).isEmpty();
            } else {
                Outcome outcome = shell().typing(example.input()).run(args);
                assertThat(outcome.succeeded().out()).as(command).isNotBlank();
                if (!example.shown().isEmpty()) {
                    assertThat((outcome.out() + (command.endsWith(HIDE_NOTICES) ? "" : outcome.err())).strip())
                            .as("%s's output of %s", page, command)
                            .isEqualTo(example.shown());
                }
            }
        }
    }

    /** On any free port, since the usual one may be taken. */
    private static void serve(Shell shell, String[] typed) {
        String[] args = Stream.concat(Stream.of(typed), Stream.of("--port", "0", "--format", "jsonl"))
                .toArray(String[]::new);
        try (Background server = new Background(shell, args)) {
            assertThat(server.url()).startsWith("http://127.0.0.1:");
        }
    }

    private static List<Example> examples(String page) throws IOException {
        List<Example> examples = new ArrayList<>();
        for (MatchResult block : Pattern.compile("(?s)```(sh|console)\n(.*?)```")
                .matcher(Files.readString(CHECKOUT.resolve(page)))
                .results()
                .toList()) {
            String example = block.group(1).equals("sh") ? "(?m)^(.+)()" : "(?m)^\\$ (.+)\n((?:(?!\\$ ).*\n)*)";
            Pattern.compile(example)
                    .matcher(block.group(2))
                    .results()
                    .forEach(found -> examples.add(Example.of(found.group(1), found.group(2))));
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
