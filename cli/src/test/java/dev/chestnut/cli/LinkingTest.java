package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

final class LinkingTest extends CommandTest {
    private static final String HEADER = "Supplier,Total\n";

    @BeforeEach
    void loadBills() {
        shell.write(
                "bills.csv",
                "id,supplier,total\n1,Fernway Mills,120.50\n2,Oakhurst Paper,88.00\n3,Oakhurst Paper,88.00\n"
                        + IntStream.range(4, 64)
                                .mapToObj(n -> n + "," + bill(n))
                                .collect(Collectors.joining()));
        shell.run("load", "bills.csv", "--key", "id").succeeded();
        shell.write("paid.csv", HEADER + "Fernway Mills,120.50\n");
    }

    private static String bill(int n) {
        return Long.toString(n * 982_451_653L, 36) + "," + n * 37 + ".25\n";
    }

    @Test
    void match_pairsTheColumns_andKeepsWhatAFileTaught() {
        shell.write(
                "all.csv",
                HEADER + IntStream.range(4, 64).mapToObj(LinkingTest::bill).collect(Collectors.joining()));

        assertThat(shell.run("match", "paid.csv").succeeded().err())
                .contains("Paired the columns as --on Supplier=supplier --on Total=total", "Weights: bundled");
        assertThat(shell.run("match", "all.csv").succeeded().err())
                .contains("Weights: learned from 60 rows")
                .containsPattern("total: \\+[\\d.]+ bits if equal, -[\\d.]+ if different");
        JsonNode facts = shell.run("match", "paid.csv", "--output", "out.csv", "--format", "json")
                .json();
        assertThat(facts.at("/weights/source").asText()).isEqualTo("kept");
        assertThat(facts.at("/on/1/field").asText()).isEqualTo("total");
    }

    @Test
    void match_oneToOne_letsOneOfTwoEqualPaymentsClaimABillAtMost() {
        shell.write("twice.csv", HEADER + "Fernway Mills,120.50\n".repeat(2));

        assertThat(shell.run("match", "twice.csv").lines())
                .filteredOn(line -> line.contains(",matched,"))
                .hasSize(2);
        assertThat(shell.run("match", "twice.csv", "--one-to-one").lines())
                .filteredOn(line -> line.contains(",matched,"))
                .hasSizeLessThan(2);
    }

    @Test
    void match_writesTheUnmatchedRows_inTheFormatOfTheirFile() throws IOException {
        Outcome outcome = shell.run(
                "match", "paid.csv", "--where", "{id: {lte: 3}}", "-o", "out.xlsx", "--unmatched", "open.jsonl");

        assertThat(outcome.succeeded().out()).contains("Wrote 2 unmatched stored rows to");
        assertThat(Files.readAllLines(folder.resolve("open.jsonl")))
                .extracting(line -> Outcome.parse(line).get("id").asInt())
                .containsExactly(2, 3);
        assertThat(shell.run("match", "paid.csv", "-o", "a.csv", "--unmatched", "./a.csv")
                        .misuse())
                .contains("two files");
        assertThat(shell.run("match", "paid.csv", "--unmatched", "paid.csv").misuse())
                .contains("overwrite the input");
    }

    @Test
    void match_leavesOutLowScores_andExplainsTheRest() {
        List<JsonNode> lines = shell.typing(HEADER + "Fernway Mills,120.50\nOakhurst Paper,88.00\n")
                .run("match", "-", "--min-score", "0.6", "--top", "3", "--explain", "--format", "jsonl")
                .jsonLines();

        assertThat(lines).extracting(line -> line.get("matches").size()).containsExactly(1, 0);
        assertThat(shell.onTerminal(80).run("match", "paid.csv", "--explain").lines())
                .contains("  why: "
                        + lines.getFirst().at("/matches/0/explanation").asText());
    }

    @Test
    void match_thatFails_leavesNoFile_andBadLinesCanBeSkipped() throws IOException {
        shell.write("ragged.csv", HEADER + "Fernway Mills,120.50\n=A1,2\nx,1,2\n");

        assertThat(shell.run("match", "ragged.csv", "-o", "out.csv", "--unmatched", "open.csv")
                        .failure())
                .contains("line 4", "--skip-bad-rows");
        assertThat(files()).noneMatch(name -> name.matches("out.csv|open.csv|.*\\.part"));

        Outcome skipping = shell.run("match", "ragged.csv", "--skip-bad-rows", "--raw");
        assertThat(skipping.lines()).hasSize(3).last().asString().startsWith("=A1,2,");
        assertThat(skipping.err()).contains("Skipped 1 bad line.", "ragged.csv line 4 is skipped");
    }

    @Test
    void match_thatASignalEnds_leavesNoFile() throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-Djava.io.tmpdir=" + folder,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "match",
                        "-",
                        "-o",
                        "out.csv",
                        "--unmatched",
                        "open.csv")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().putAll(shell.environment());
        Process process = builder.start();
        try {
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> files().stream()
                                    .filter(name -> name.matches(".*\\.part|chestnut-(input|upload).*"))
                                    .count()
                            == 3);
            // The handle leaves standard input open, so the match can't end by itself.
            process.toHandle().destroy();
            assertThat(process.waitFor()).isNotZero();
        } finally {
            process.destroyForcibly();
        }

        assertThat(files()).noneMatch(name -> name.matches("out.csv|open.csv|.*\\.part|chestnut-input.*"));
    }

    @Test
    void duplicates_printsGroups_andWritesEveryRow() throws IOException {
        List<JsonNode> groups = shell.run("duplicates", "--format", "jsonl").jsonLines();
        assertThat(groups)
                .singleElement()
                .satisfies(group -> assertThat(group.findValuesAsText("id")).containsExactly("2", "3"));

        assertThat(shell.run("duplicates", "--on", "supplier", "--same", "total")
                        .lines())
                .hasSize(3);
        assertThat(shell.run("duplicates", "--where", "{id: {gt: 2}}", "--format", "json")
                        .json())
                .isEmpty();
        assertThat(shell.onTerminal(100).run("duplicates", "--explain").lines())
                .anyMatch(line -> line.matches("\\p{XDigit}{16} +matched +[01]\\.\\d\\d +2 +Oakhurst Paper +88.00?"))
                .anyMatch(line -> line.startsWith("  why: ") && line.contains("supplier: equal"));

        assertThat(shell.run("duplicates", "--output", "groups.jsonl")
                        .succeeded()
                        .out())
                .contains("63 rows: 1 group of duplicates");
        assertThat(Files.readAllLines(folder.resolve("groups.jsonl")).stream().map(Outcome::parse))
                .hasSize(63)
                .filteredOn(row -> !row.get("keep").asBoolean())
                .singleElement()
                .satisfies(row ->
                        assertThat(row.get("group")).isEqualTo(groups.getFirst().get("group")));
        assertThat(shell.run("duplicates", "--on", "suplier").failure()).contains("Did you mean \"supplier\"");
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).toList();
        }
    }
}
