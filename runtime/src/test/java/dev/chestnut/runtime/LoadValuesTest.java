package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RejectedRow;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;

/** Files that loaders are known to misread, from the file to the query and the export. */
public class LoadValuesTest extends EngineTest {

    private String export(String schema, FileFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(SCOPE, ExportRequest.of(schema, format), out);
        return out.toString(UTF_8);
    }

    private static List<FieldType> types(LoadReport report) {
        return report.schema().fields().stream().map(Field::type).toList();
    }

    @Test
    void postalCodesKeepTheirZeros() {
        load("t.csv", "bin\n00417\n417\n");
        assertThat(column("{ t(where: {bin: {eq: \"00417\"}}) { bin } }")).containsExactly("00417");
        assertThat(export("t", FileFormat.CSV)).isEqualTo("bin\n00417\n417\n");
    }

    @Test
    void largeIdsKeepTheirDigits() {
        load("t.csv", "id\n9007199254740995\n9007199254740996\n");
        assertThat(column("{ t(where: {id: {eq: \"9007199254740995\"}}) { id } }"))
                .containsExactly("9007199254740995");
        assertThat(export("t", FileFormat.JSONL)).startsWith("{\"id\":9007199254740995}\n");
    }

    @Test
    void theLastRowCanDecideAType() {
        String lots = IntStream.rangeClosed(1, 50_000)
                .mapToObj(Integer::toString)
                .collect(joining("\n", "lot\n", "\n77-B\n"));
        LoadReport inferred = load("t.csv", lots);
        assertThat(types(inferred)).containsExactly(FieldType.STRING);
        assertThat(status("t").rows()).isEqualTo(50_001);

        putSchema("lots", "{'name': 'lots', 'fields': [{'name': 'lot', 'type': 'integer'}]}");
        LoadReport declared = load("lots.csv", lots, LoadOptions.builder().skipBadRows(true));
        assertThat(List.of(declared.read(), declared.stored(), declared.rejected()))
                .containsExactly(50_001L, 50_000L, 1L);
        assertThat(declared.firstRejected())
                .containsExactly(new RejectedRow(50_002, "\"lot\" holds \"77-B\", which is not of type integer"));
        assertThat(status("lots").rows()).isEqualTo(50_000);
    }

    @Test
    void aKeyMayFirstAppearLate() {
        load("t.jsonl", "{\"n\":1}\n".repeat(5000) + "{\"n\":2,\"tint\":\"teal\"}\n");
        assertThat(column("{ t(where: {tint: {is_null: true}}, limit: 0) { n } }"))
                .hasSize(5000);
        assertThat(column("{ t(where: {tint: {eq: \"teal\"}}) { n } }")).containsExactly(2);
    }

    @Test
    void naIsACountry() {
        load("t.csv", "port,country\nWalvis Bay,NA\nBergen,NO\nBuoy 4,\n");
        assertThat(column("{ t { country } }")).containsExactly("NA", "NO", null);
    }

    @Test
    void oneDateSettlesTheOrderForAll() {
        load("a.csv", "day\n05/06/2031\n23/06/2031\n");
        assertThat(column("{ a { day } }")).containsExactly("2031-06-05", "2031-06-23");
        assertThat(load("b.csv", "day\n05/06/2031\n").warnings())
                .anyMatch(warning -> warning.contains("`date_order: dmy`"));
        assertThat(column("{ b { day } }")).containsExactly("05/06/2031");
    }

    @Test
    void decimalCommasAddUpExactly() {
        load("a.csv", "part;cost\nhinge;1.234,50\npin;0,75\n");
        assertThat(column("{ a_aggregate { sum { cost } } }"))
                .containsExactly(Map.of("cost", new BigDecimal("1235.25")));
        assertThat(load("b.csv", "part;cost\nhinge;1,234\n").warnings())
                .anyMatch(warning -> warning.contains("ambiguous"));
    }

    @Test
    void repeatedAndBlankHeadingsGetNamesOfTheirOwn() {
        String text = "size,Size,,size,size_2\n1,2,3,4,5\n";
        LoadReport first = load("t.csv", text);
        assertThat(first.changes()).hasSize(3);
        assertThat(load("t.csv", text).schema()).isEqualTo(first.schema());
        assertThat(rows("{ t { size size_3 column_3 size_4 size_2 } }"))
                .containsExactly(Map.of("size", 1, "size_3", 2, "column_3", 3, "size_4", 4, "size_2", 5));
    }

    @Test
    void anyHeadingIsQueriedByNameAndExportedAsItWas() {
        load("other.csv", "a\n1\n");
        String text = "Mass [kg],2nd.try,Höhe,色,__x\n1,2,3,4,5\n";
        load("t.csv", text);
        assertThat(rows("{ t { mass_kg column_2nd_try hohe se x } }").getFirst().values())
                .containsExactly(1, 2, 3, 4, 5);
        assertThat(export("t", FileFormat.CSV)).isEqualTo(text);
        assertThat(column("{ other { a } }")).containsExactly(1);
    }

    @Test
    void aByteOrderMarkIsNoPartOfTheKeysName() {
        assertThat(load("t.csv", "\uFEFFsku\nK1\n", LoadOptions.builder().key(List.of("sku")))
                        .schema()
                        .key())
                .containsExactly("sku");
        assertThat(column("{ t(where: {sku: {eq: \"K1\"}}) { sku } }")).containsExactly("K1");
    }

    @Test
    void aWorkbooksIdsAndDatesAreAsTheyLook() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Workbook workbook = new Workbook(bytes, "Test", null)) {
            Worksheet sheet = workbook.newWorksheet("S");
            sheet.value(0, 0, "ref");
            sheet.value(0, 1, "due");
            sheet.value(1, 0, "8-A");
            sheet.value(2, 0, 731.0);
            sheet.value(2, 1, 45352);
            sheet.style(2, 1).format("m/d/yy").set();
        }
        chestnut.load(
                SCOPE,
                List.of(Input.of("t.xlsx", new ByteArrayInputStream(bytes.toByteArray()))),
                LoadOptions.DEFAULTS,
                Progress.NONE);
        assertThat(export("t", FileFormat.CSV)).isEqualTo("ref,due\n8-A,\n731,2024-03-01\n");
    }

    @Test
    void anXmlChildThatRepeatsOnceIsAListEverywhere() {
        load("t.xml", "<r><i><t>a</t></i><i><t>b</t><t>c</t></i></r>");
        assertThat(column("{ t { t } }")).containsExactly("[\"a\"]", "[\"b\",\"c\"]");
    }
}
