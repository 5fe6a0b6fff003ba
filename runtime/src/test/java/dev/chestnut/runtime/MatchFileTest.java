package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.core.schema.Json;
import dev.chestnut.formats.TextRows;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

public class MatchFileTest extends SearchFixture {
    private static final MatchRequest BY_NAME = MatchRequest.of("firms").withOn(pairings("Firm=name"));
    private static final WeightsReport RANKED = new WeightsReport(WeightsReport.Source.RANKER, 0, List.of());
    private static final String INPUT = "Ref,Firm\n007,FERNWAY MILLS LTD\n008,Elm Depot\n009,Quartz Labs\n010,\n";

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final List<String> progress = new ArrayList<>();

    @BeforeEach
    void loadFirms() {
        load("firms.csv", """
                id,name,opened
                1,FERNWAY MILLS LTD,2031-06-23
                2,ELM DEPOT 1,2031-06-05
                3,ELM DEPOT 2,2031-05-06
                """, keyed());
    }

    @Test
    void csvHasOneLineForEachInputRow() {
        MatchSummary summary = match(INPUT, BY_NAME, FileFormat.CSV);

        assertThat(written())
                .satisfiesExactly(
                        line -> assertThat(line)
                                .isEqualTo("Ref,Firm,verdict,score,match_id,match_name,match_opened,candidates,reason"),
                        line -> assertThat(line)
                                .isEqualTo("007,FERNWAY MILLS LTD,matched,1.000,1,FERNWAY MILLS LTD,2031-06-23,,"),
                        line -> assertThat(line)
                                .matches(
                                        "008,Elm Depot,ambiguous,0\\.\\d{3},2,ELM DEPOT 1,2031-06-05,ELM DEPOT 1 \\(id 2\\) \\| ELM DEPOT 2 \\(id 3\\),tie"),
                        line -> assertThat(line).matches("009,Quartz Labs,none,[0-9.]*,,,,,"),
                        line -> assertThat(line).isEqualTo("010,,none,,,,,,"));
        assertThat(summary).isEqualTo(new MatchSummary(1, 1, 0, 2, 0, 2, BY_NAME.on(), RANKED, List.of()));
    }

    @Test
    void unsureRowShowsItsBestRow_andIsCounted() {
        // From nearly right to far off, so that some fall between sure and hopeless wherever those lie.
        String names = "Fernway Mill|Fernway|Fernwy|Fern Mills|Farnway Mils|F Mills Ltd|Fernway Ltd|Fernway Mills North"
                + "|Fernway Paper Mills|Fernway Mills Holdings|Fernwood Mills|Fernway Metals|Mills Ltd|Mills|FML|Fern";

        MatchSummary summary = match("Firm\n" + names.replace('|', '\n'), BY_NAME, FileFormat.CSV);

        assertThat(written())
                .filteredOn(line -> line.endsWith(",unsure"))
                .isNotEmpty()
                .hasSize((int) summary.unsure())
                .allMatch(
                        line -> line.matches(
                                "[^,]+,ambiguous,0\\.\\d{3},1,FERNWAY MILLS LTD,2031-06-23,FERNWAY MILLS LTD \\(id 1\\),unsure"));
        assertThat(written()).filteredOn(line -> line.contains(",none,")).allMatch(line -> line.endsWith(",,,,,"));
    }

    @Test
    void severalTopRowsEachHaveALine() {
        match(
                "Firm\nELM DEPOT 2\n",
                MatchRequest.of("firms").withOn(BY_NAME.on()).withTop(2),
                FileFormat.CSV);

        assertThat(written())
                .satisfiesExactly(
                        line -> assertThat(line).endsWith(",rank,reason"),
                        line -> assertThat(line).endsWith("ELM DEPOT 2,2031-05-06,1,"),
                        line -> assertThat(line).endsWith("ELM DEPOT 1,2031-06-05,2,"));
    }

    @Test
    void jsonLinesAndJsonHoldTheSame() throws IOException {
        match(INPUT, BY_NAME, FileFormat.JSONL);
        List<String> lines = written();
        out.reset();
        match(INPUT, BY_NAME, FileFormat.JSON);

        assertThat(lines).hasSize(4);
        assertThat(lines.getFirst()).isEqualTo("""
                {"input":{"Ref":"007","Firm":"FERNWAY MILLS LTD"},"verdict":"matched","matches":[{"schema_name":"firms",\
                "index_name":"name","index_value":["FERNWAY MILLS LTD"],"text":"FERNWAY MILLS LTD","score":1.0,\
                "row_count":1,"rows":[{"id":1,"name":"FERNWAY MILLS LTD","opened":"2031-06-23"}]}]}""");
        assertThat(lines.get(1)).contains("\"verdict\":\"ambiguous\",\"reason\":\"tie\",");
        assertThat(Json.MAPPER.readTree(out.toByteArray()))
                .isEqualTo(Json.MAPPER.readTree("[" + String.join(",", lines) + "]"));
    }

    @Test
    void workbookCanBeReadBack() {
        match(INPUT, BY_NAME, FileFormat.XLSX);

        List<List<String>> rows = new ArrayList<>();
        try (TextRows sheet = TextRows.open(
                Input.of("out.xlsx", new ByteArrayInputStream(out.toByteArray())), ReadOptions.DEFAULTS)) {
            assertThat(sheet.headings()).startsWith("Ref", "Firm", "verdict", "score", "match_id");
            sheet.forEach(rows::add);
        }
        assertThat(rows).hasSize(4);
        assertThat(rows.getFirst())
                .startsWith("007", "FERNWAY MILLS LTD", "matched")
                .contains("2031-06-23");
    }

    @Test
    void longFileKeepsItsOrderAndReportsProgress() {
        MatchSummary summary = match(
                "n,Firm\n" + lines(1100, n -> n + "," + (n % 2 == 0 ? "fernway mills ltd" : word(n))),
                BY_NAME,
                FileFormat.CSV);

        List<String> lines = written();
        assertThat(lines).hasSize(1101);
        for (int n = 1; n <= 1100; n++) {
            assertThat(lines.get(n)).startsWith(n + ",").contains(n % 2 == 0 ? ",matched," : ",none,");
        }
        assertThat(progress).hasSizeGreaterThan(2).startsWith("0/1100").endsWith("1100/1100");
        assertThat(summary).isEqualTo(new MatchSummary(550, 0, 0, 550, 1, 2, BY_NAME.on(), RANKED, List.of()));
    }

    @Test
    void sameColumnIsReadAsALoadWouldReadIt() {
        match(
                "Firm;Since\nElm Depot;05/06/2031\nFernway Mills;23/06/2031\n",
                MatchRequest.of("firms").withOn(BY_NAME.on()).withSame(pairings("since=opened")),
                FileFormat.CSV);

        assertThat(written().get(1))
                .contains(",ambiguous,", "ELM DEPOT 1,2031-06-05", ",unsure")
                .doesNotContain("ELM DEPOT 2");
    }

    @Test
    void headingsStayDistinctAndFormulasStayText() {
        match("Firm,score\n=1+1,5\n", BY_NAME, FileFormat.CSV);

        assertThat(written().get(0)).startsWith("Firm,score,verdict,score_2,");
        assertThat(written().get(1)).startsWith("'=1+1,5,none");
    }

    @Test
    void fileWithNoRowsGivesJustTheHeader() {
        assertThat(match("Ref,Firm\n", BY_NAME, FileFormat.CSV))
                .isEqualTo(new MatchSummary(0, 0, 0, 0, 0, 3, BY_NAME.on(), RANKED, List.of()));
        assertThat(written()).hasSize(1);
    }

    @Test
    void mistakeIsReportedBeforeAnythingIsWritten() {
        assertThatThrownBy(() -> match("Ref,Form\n1,x\n", BY_NAME, FileFormat.CSV))
                .hasMessageContaining("Did you mean \"Form\"");
        assertThatThrownBy(() -> match("Firm,Firm\nx,y\n", BY_NAME, FileFormat.CSV))
                .hasMessageContaining("firm, firm_2");
        assertThat(out.size()).isZero();
    }

    @CanIgnoreReturnValue
    private MatchSummary match(String csv, MatchRequest request, FileFormat format) {
        return chestnut.matchFile(
                SCOPE,
                new MatchFileRequest(request, ReadOptions.DEFAULTS, format),
                file("input.csv", csv),
                out,
                (step, done, total) -> {
                    if (step == Progress.Step.MATCHING) {
                        progress.add(done + "/" + total);
                    }
                });
    }

    private List<String> written() {
        return out.toString(UTF_8).lines().toList();
    }
}
