package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.UnmatchedFile;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.schema.Json;
import dev.chestnut.formats.TextRows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What a match and a search for duplicates give back, in each form. */
public class LinkOutputTest extends SearchFixture {
    private static final MatchRequest BY_BOTH = MatchRequest.of("firms").withOn(pairings("Firm=name", "Town=city"));
    private static final DuplicatesRequest FIRMS = DuplicatesRequest.of("firms");
    private static final String INPUT = """
            Firm,Town,Amount
            Oakhurst Paper Co,Dover,120.50
            Fernway Mills Ltd,Salem,7.25
            Quartz Labs,Reno,-3.10
            """;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();

    @BeforeEach
    void loadFirms() {
        load(
                "firms.csv",
                """
                id,name,city,phone
                1,Fernway Mills Ltd,Salem,
                2,Fernway Mills Ltd,Salem,415-555-0132
                3,Oakhurst Paper Co,Dover,212-555-0177
                """
                        + lines(
                                40,
                                n -> (n + 3) + "," + word(n) + " " + word(n + 50) + "," + word(n + 100) + ",303-555-"
                                        + (1000 + n * 137)),
                keyed());
    }

    @Test
    void unmatched_comeFromTheSameRun_withinTheFilter() {
        ByteArrayOutputStream unmatched = new ByteArrayOutputStream();

        MatchSummary summary = chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(BY_BOTH.withWhere(where("id", "lte", 3)), ReadOptions.DEFAULTS, FileFormat.JSONL),
                file("in.csv", INPUT),
                out,
                new UnmatchedFile(FileFormat.CSV, unmatched),
                Progress.NONE);

        assertThat(written()).hasSize(3);
        assertThat(summary.neverClaimed()).isEqualTo(2);
        assertThat(unmatched.toString(UTF_8).lines())
                .containsExactly(
                        "id,name,city,phone", "1,Fernway Mills Ltd,Salem,", "2,Fernway Mills Ltd,Salem,415-555-0132");
    }

    @Test
    void badLines_stopTheMatch_unlessTheyAreSkipped() {
        String ragged = "Firm,Town\nQuartz Labs,Reno\n" + "a,b,c\n".repeat(12) + "Oakhurst Paper Co,Dover\n"
                + "x,y\n".repeat(30);
        assertThatThrownBy(() -> match(ragged, BY_BOTH, FileFormat.CSV))
                .hasMessageContaining("line 3")
                .hasMessageContaining(Option.SKIP_BAD_ROWS.toString());

        MatchSummary summary = chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(BY_BOTH, ReadOptions.DEFAULTS, FileFormat.CSV, true, false),
                file("in.csv", ragged),
                out,
                Progress.NONE);

        assertThat(summary.skipped()).isEqualTo(12);
        assertThat(summary.warnings())
                .anyMatch(warning -> warning.startsWith("in.csv line 3 is skipped"))
                .contains("in.csv: 2 more skipped, at line 13, 14.");
        assertThat(written()).hasSize(33).element(2).asString().startsWith("Oakhurst Paper Co,Dover,matched");
    }

    @Test
    void explanations_areInEveryFormat_onlyWhenAskedFor() throws IOException {
        match(INPUT, BY_BOTH, FileFormat.JSONL);
        assertThat(written()).noneMatch(line -> line.contains("explanation") || line.contains("evidence"));

        match(INPUT, BY_BOTH.withExplain(true), FileFormat.JSONL);
        JsonNode best = Json.MAPPER.readTree(written().getFirst()).at("/matches/0");
        assertThat(best.get("evidence").findValuesAsText("field")).contains("name", "city");

        match(INPUT, BY_BOTH.withExplain(true), FileFormat.CSV);
        assertThat(written().get(0)).endsWith(",reason,explanation");
        assertThat(written().get(1))
                .contains("name: equal", best.get("explanation").asText());
    }

    @Test
    void signedFigures_goBackAsTheyCame_andRawLeavesFormulasToo() {
        String input = "Firm,Town,Note\nx,y,\"-1,200.00\"\nx,y,\"+1 234,50\"\nx,y,-1+A1\n";
        match(input, BY_BOTH, FileFormat.CSV);
        assertThat(out.toString(UTF_8)).contains("y,\"-1,200.00\",", "y,\"+1 234,50\",", "y,'-1+A1,");

        out.reset();
        chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(BY_BOTH, ReadOptions.DEFAULTS, FileFormat.CSV, false, true),
                file("in.csv", input),
                out,
                Progress.NONE);
        assertThat(out.toString(UTF_8)).contains("y,-1+A1,");
    }

    @Test
    void workbook_hasEveryRowFirst_thenASheetForEachVerdict_andASummary() throws IOException {
        match(INPUT, BY_BOTH, FileFormat.XLSX);

        assertThat(sheet(null))
                .extracting(List::getFirst)
                .containsExactly("Oakhurst Paper Co", "Fernway Mills Ltd", "Quartz Labs");
        assertThat(sheet("Matched"))
                .singleElement()
                .satisfies(row -> assertThat(row).startsWith("Oakhurst Paper Co", "Dover", "120.50", "matched"));
        assertThat(sheet("Ambiguous")).singleElement().asString().contains("(id 1) | ", "(id 2)");
        assertThat(sheet("None")).extracting(List::getFirst).containsExactly("Quartz Labs");
        assertThat(sheet("Summary")).contains(List.of("Matched", "1"), List.of("Compared", "Firm with name"));
        Map<String, String> parts = unzipped();
        assertThat(parts.get("xl/worksheets/sheet2.xml"))
                .contains("<autoFilter ref=\"A1:K2\"", "state=\"frozen\"", "width=\"19", "<v>120.50</v>");
        assertThat(parts.get("xl/styles.xml")).contains("<b/>");
    }

    @Test
    void duplicates_areListedFullestFirst_andChangeNothing() {
        String before = exported();

        DuplicatesResult result = chestnut.duplicates(SCOPE, FIRMS, Progress.NONE);

        assertThat(result.groups()).singleElement().satisfies(group -> {
            assertThat(group.rows()).extracting(row -> row.get("id")).containsExactly(2, 1);
            assertThat(group.verdict()).isEqualTo(Verdict.MATCHED);
            assertThat(group.evidence()).isNull();
        });
        assertThat(result.summary().rows()).isEqualTo(43);
        assertThat(result.summary().surplus()).isOne();
        assertThat(chestnut.duplicates(SCOPE, FIRMS.withExplain(true), Progress.NONE)
                        .groups()
                        .getFirst()
                        .evidence())
                .singleElement()
                .satisfies(evidence ->
                        assertThat(evidence).extracting(FieldEvidence::field).contains("name"));
        assertThat(exported()).isEqualTo(before);
    }

    @Test
    void duplicatesFile_hasALineForEachGroup_orForEveryRow() throws IOException {
        duplicates(FileFormat.JSONL, false);
        assertThat(written()).hasSize(1);
        JsonNode group = Json.MAPPER.readTree(written().getFirst());
        assertThat(group.fieldNames()).toIterable().containsExactly("group", "verdict", "score", "rows");
        String id = group.get("group").asText();

        duplicates(FileFormat.CSV, true);
        assertThat(written()).hasSize(44).startsWith("id,name,city,phone,group,verdict,score,keep");
        assertThat(written().get(1)).matches("2,.*," + id + ",matched,[01]\\.\\d{3},true");
        assertThat(written().get(2)).matches("1,.*," + id + ",matched,[01]\\.\\d{3},false");
        assertThat(written().subList(3, 44)).allMatch(line -> line.endsWith(",none,,true") && !line.contains(id));

        duplicates(FileFormat.XLSX, true);
        assertThat(sheet(null)).hasSize(43);
        assertThat(sheet("Matched")).extracting(List::getFirst).containsExactly("2", "1");
    }

    @Test
    void progressThatThrows_stopsTheCall() {
        Progress cancelling = (step, done, total) -> {
            throw new CancellationException();
        };

        assertThatThrownBy(() -> chestnut.matchFile(
                        SCOPE,
                        new MatchFileRequest(BY_BOTH, ReadOptions.DEFAULTS, FileFormat.CSV),
                        file("in.csv", INPUT),
                        OutputStream.nullOutputStream(),
                        cancelling))
                .isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> chestnut.duplicates(SCOPE, FIRMS, cancelling))
                .isInstanceOf(CancellationException.class);
        assertThat(chestnut.duplicates(SCOPE, FIRMS, Progress.NONE).groups()).hasSize(1);
    }

    private void match(String csv, MatchRequest request, FileFormat format) {
        out.reset();
        chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(request, ReadOptions.DEFAULTS, format),
                file("in.csv", csv),
                out,
                Progress.NONE);
    }

    private void duplicates(FileFormat format, boolean everyRow) {
        out.reset();
        chestnut.duplicatesFile(SCOPE, new DuplicatesFileRequest(FIRMS, format, everyRow, false), out, Progress.NONE);
    }

    private String exported() {
        ByteArrayOutputStream rows = new ByteArrayOutputStream();
        chestnut.export(SCOPE, ExportRequest.of("firms", FileFormat.CSV), rows);
        return rows.toString(UTF_8);
    }

    private List<String> written() {
        return out.toString(UTF_8).lines().toList();
    }

    private List<List<String>> sheet(String name) {
        List<List<String>> rows = new ArrayList<>();
        Input workbook = Input.of("out.xlsx", new ByteArrayInputStream(out.toByteArray()));
        try (TextRows sheet =
                TextRows.open(workbook, ReadOptions.builder().sheet(name).build())) {
            sheet.forEach(rows::add);
        }
        return rows;
    }

    private Map<String, String> unzipped() throws IOException {
        Map<String, String> parts = new HashMap<>();
        Path file = Files.write(folder.resolve("out.xlsx"), out.toByteArray());
        try (ZipFile zip = new ZipFile(file.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                parts.put(entry.getName(), new String(zip.getInputStream(entry).readAllBytes(), UTF_8));
            }
        }
        return parts;
    }
}
