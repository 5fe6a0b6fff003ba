package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.cli.command.Commands;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs the examples of 0.1's manual, which are kept as they were released and must never be edited. Only the server's
 * port, the token and the backup's place are filled in. The Python SDK's tests run python.md.
 */
final class ReleasedExamplesTest {
    private static final Path PAGES = Path.of("src/test/resources/examples-of-0.1");

    @TempDir
    Path folder;

    private Shell shell;
    private Background server;
    private String token = "";
    private String variables = "";

    @BeforeEach
    void writeTheUsersFiles() throws IOException {
        shell = Shell.in(folder);
        shell.write("streets.csv", "id,street_name,city\n1,CHESTNUT ST,Salem\n2,MILL RD,Ashford\n");
        shell.write("airports.csv", """
                iata,name,city,state,country,latitude
                ORD,Chicago O'Hare International,Chicago,IL,USA,41.98
                ELP,El Paso International,El Paso,TX,USA,31.81
                """);
        shell.write(
                "vendors.csv", "id,name,city,zip\n1,Fernway Mills Ltd,Salem,01970\n2,Oakhurst Paper Co,Dover,03820\n");
        shell.write("invoices.csv", "Supplier,Town,Zip\nFERNWAY MILLS LIMITED,Salem,01970\n");
        shell.write("orders.csv", "id,item\n1,bolt\n");
        try (OutputStream packed = new GZIPOutputStream(Files.newOutputStream(folder.resolve("orders.jsonl.gz")))) {
            packed.write("{\"id\": 2, \"item\": \"nut\"}\n".getBytes(UTF_8));
        }
    }

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    /** Each page takes for granted that some tables are loaded. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            README      | load vendors.csv --data scratch; export --data scratch --output vendors.xlsx | Matched: CHESTNUT ST; UNIVERSITY AVE; Matched: Fernway Mills Ltd
            cli         | load vendors.csv; load streets.csv --collection geo; load streets.csv --user acme | Matched: CHESTNUT ST; ELP,El Paso International; into "orders"
            graphql     | status | El Paso International; Chicago O'Hare International; 41.98
            loading     | status | Dry run; Loaded 1 row
            reliability | load streets.csv | streets; restored
            schemas     | load streets.csv --key id | with 3 fields; with 4 fields
            search      | load streets.csv; load airports.csv; load vendors.csv | Matched: CHESTNUT ST; ORD
            server      | status | "verdict":"matched"; "street_name":"MILL RD"; "stored":1; "tables":[]
            """)
    void page_runsAsItWasReleased(String page, String before, String expected) throws Exception {
        for (String command : before.split("; ", -1)) {
            shell.run(Words.after("", command)).succeeded();
        }
        StringBuilder printed = new StringBuilder();
        for (MatchResult block : blocks(page)) {
            String text = block.group(2);
            switch (block.group(1)) {
                case "sh", "console" -> {
                    for (String line : text.lines().toList()) {
                        printed.append(run(line.replaceFirst("^\\$ ", "")));
                    }
                }
                case "graphql" ->
                    printed.append(shell.run("query", text).succeeded().out());
                default -> {
                    if (page.equals("schemas")) {
                        printed.append(shell.typing(text)
                                .run("schema", "put", "-")
                                .succeeded()
                                .out());
                    }
                }
            }
        }
        assertThat(printed).contains(expected.split("; ", -1));
    }

    @Test
    void javaExample_compilesAndRuns() throws Exception {
        String example = blocks("java").stream()
                .filter(block -> block.group(1).equals("java"))
                .findFirst()
                .orElseThrow()
                .group(2);
        shell.write("Example.java", """
                import dev.chestnut.api.*;
                import dev.chestnut.runtime.*;
                import java.nio.file.Path;
                import java.util.List;

                class Example { public static void main(String[] args) { %s } }""".formatted(example));
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();

        assertThat(execute(java, "-cp", System.getProperty("java.class.path"), "Example.java"))
                .contains("street_name=CHESTNUT ST");
    }

    private static List<MatchResult> blocks(String page) throws IOException {
        return Pattern.compile("(?s)```(\\w+)\n(.*?)```")
                .matcher(Files.readString(PAGES.resolve(page + ".md")))
                .results()
                .toList();
    }

    /** Returns what a line printed. The build's own scripts, and lines that show output, are passed over. */
    private String run(String released) throws IOException, InterruptedException {
        String line = released.replace("/mnt/backups/", "")
                .replace("--token TOKEN", "--token " + token)
                .replaceFirst("^\\./", "");
        if (line.contains("http://127.0.0.1:8088") && !line.startsWith("chestnut serve")) {
            line = line.replace("http://127.0.0.1:8088", server.url());
        }
        if (line.startsWith("chestnut serve")) {
            server = Background.serve(shell);
            Parser.detached().parse(List.of(Words.after("chestnut", line)));
            return server.url();
        } else if (line.startsWith("geo=")) {
            variables += line + "\n";
        } else if (line.startsWith("curl ")) {
            return execute(
                    "bash",
                    "-c",
                    "curl() { command curl --silent --show-error --fail --noproxy '*' \"$@\"; }\n" + variables + line);
        } else if (line.contains("chestnut keys create")) {
            token = shell.run(Words.after("chestnut", line.replace(")", "")))
                    .succeeded()
                    .out()
                    .strip();
            variables += "token=" + token + "\n";
        } else if (line.startsWith("chestnut ") || line.startsWith(Commands.ROW_EMBEDDINGS)) {
            return command(line);
        }
        return "";
    }

    private String command(String line) throws IOException {
        List<String> redirection =
                List.of(line.replaceFirst(".* ([<>] \\S+)$|.*", "$1").split(" ", -1));
        byte[] input = redirection.getFirst().equals("<")
                ? Files.readAllBytes(folder.resolve(redirection.getLast()))
                : new byte[0];
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = shell.run(
                new ByteArrayInputStream(input),
                out,
                err,
                stop -> {},
                Words.after(line.startsWith("chestnut") ? "chestnut" : "", line));
        assertThat(code).as("%s printed %s", line, err.toString(UTF_8)).isZero();
        if (redirection.getFirst().equals(">")) {
            Files.write(folder.resolve(redirection.getLast()), out.toByteArray());
        }
        return out.toString(UTF_8) + err.toString(UTF_8);
    }

    private String execute(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor())
                .as("%s printed %s", command[command.length - 1], printed)
                .isZero();
        return printed;
    }
}
