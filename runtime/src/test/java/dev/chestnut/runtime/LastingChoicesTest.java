package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The types and reading options that a load gives hold for the table's later loads, but misread no other file. */
public class LastingChoicesTest extends OneTableTest {
    @Test
    void aChosenTypeLasts_throughRestartsReplacementsAndCollections_untilForgotten() {
        load(
                "t.csv",
                "item,price,zip\nhinge,(5.00),12345",
                options().types(Map.of("price", FieldType.FLOAT, "zip", FieldType.STRING)));
        restart();

        load("t.csv", "item,price,zip\npin,(6.50),23456");
        assertThat(table("price")).containsExactly("-5.00", "-6.50");
        assertThatThrownBy(() -> load("t.csv", "item,price,zip\nnut,free,1"))
                .hasMessageContainingAll("\"free\"", "`forget`");

        load("t.csv", "item,price,zip\nbolt,(7.00),34567", options().replace(true));
        assertThat(rows("{ t { price zip } }"))
                .containsExactly(Map.of("price", new BigDecimal("-7.00"), "zip", "34567"));

        assertThat(load(
                                Scope.of("other"),
                                "t.csv",
                                "item,price,zip\nbolt,(8.00),1",
                                options().dryRun(true))
                        .stored())
                .isOne();

        load(
                "t.csv",
                "item,price,zip\nbolt,(7.00),34567",
                options().replace(true).forget(true));
        assertThat(rows("{ t { price zip } }")).containsExactly(Map.of("price", "(7.00)", "zip", 34567));
    }

    @Test
    void amountsWithASignDoNotTurnStoredNumbersToTextUnasked() {
        load("t.csv", "item,price\nhinge,5.00");

        assertThatThrownBy(() -> load("t.csv", "item,price\npin,(6.50)"))
                .hasMessageContainingAll("\"(6.50)\" on line 2", "`types: price=float`");

        load("t.csv", "item,price\npin,(6.50)", options().types(Map.of("price", FieldType.FLOAT)));
        assertThat(table("price")).containsExactly("5.00", "-6.50");
    }

    @Test
    void anotherCurrencyStopsALoad_untilATypeSaysToMixThem() {
        load("t.csv", "n,p\na,$5.00");
        restart();
        load("t.csv", "n,p\nb,6.00");

        assertThatThrownBy(() -> load("t.csv", "n,p\nc,¥700")).hasMessageContainingAll("¥", "$", "`types: p=float`");
        assertThatThrownBy(() -> load("t.csv", "n,p (€)\nc,7.00")).hasMessageContaining("€");

        load("t.csv", "n,p\nc,¥700", options().types(Map.of("p", FieldType.FLOAT)));
        assertThat(table("p")).containsExactly("5.00", "6.00", "700");
        assertThat(load("t.csv", "n,p\nd,€1.00", options().replace(true)).stored())
                .isOne();
    }

    @Test
    void aHeadingInAnotherCurrencyGetsAFieldOfItsOwn() {
        load("t.csv", "name,Price ($)\na,5");

        String added =
                load("t.csv", "name,Price (€)\nb,6").schema().fields().getLast().name();

        assertThat(table("price " + added)).containsExactly("5,null", "null,6");
    }

    @Test
    void aPointThatMarkedThousandsIsNotTakenForDecimals_exceptInAnExport() {
        load("t.csv", "n,v\na,\"1.234,50\"\nb,\"2,125\"");

        assertThatThrownBy(() -> load("t.csv", "n,v\nc,1.234")).hasMessageContainingAll("ambiguous", "`decimal");

        load("t.csv", "n,v\nb,2.125", options().replace(true));
        load(
                "t.csv",
                "n,v\nc,1.234",
                options().reading(ReadOptions.builder().decimal(',').build()));
        assertThat(table("v")).containsExactly("2.125", "1234");
    }

    @Test
    void aFieldThatBecomesTextKeepsOneSpelling() {
        load("t.csv", "n,d,p\na,23.06.2031,\"$1,200.00\"");

        LoadReport report = load("t.csv", "n,d,p\nb,24.06.2031,\"$1,300.00\"\nc,unknown,TBD");
        load("t.csv", "n,d,p\ne,25.06.2031,$7.50");

        assertThat(table("d p"))
                .containsExactly("2031-06-23,1200.00", "2031-06-24,1300.00", "unknown,TBD", "2031-06-25,7.50");
        assertThat(report.warnings()).anyMatch(told -> told.contains("stored values"));
    }

    @ParameterizedTest
    @EnumSource(names = {"CSV", "JSON", "XLSX"})
    void aStoredTextThatEarlierLoadsReadAsNullSurvivesAnExport(FileFormat format) {
        load(
                "t.csv",
                "n,note\na,n/a\nb,fine",
                options().reading(ReadOptions.builder().nulls(List.of("n/a")).build()));
        write("t", List.of(Map.of("n", "c", "note", "n/a")));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(SCOPE, ExportRequest.of("t", format), out);

        Input export =
                Input.of("t." + format.name().toLowerCase(Locale.ROOT), new ByteArrayInputStream(out.toByteArray()));
        chestnut.load(SCOPE, List.of(export), options().replace(true).build(), Progress.NONE);
        assertThat(table("note")).containsExactly("null", "fine", "n/a");

        LoadReport next = load("t.csv", "n,note\nd,n/a\ne,n/a", options().replace(true));
        assertThat(table("note")).containsExactly("null", "null");
        assertThat(next.warnings()).anyMatch(told -> told.contains("read as null"));
    }

    @Test
    void readingOptionsLast_butAnExportIsReadAsItIs() {
        String statement = "Konto;7;x;y\nname;cost;due;note\n%s;1.234;05/06/2031;n/a\nEnd of statement;;;\n";
        ReadOptions reading = ReadOptions.builder()
                .encoding("ISO-8859-1")
                .skipRows(1)
                .skipFooter(1)
                .nulls(List.of("n/a"))
                .decimal(',')
                .dateOrder(ReadOptions.DateOrder.DMY)
                .build();
        loadBytes(statement.formatted("Höhe").getBytes(ISO_8859_1), options().reading(reading));

        LoadReport next = loadBytes(
                statement.formatted("Größe").getBytes(ISO_8859_1), options().replace(true));
        assertThat(table("name cost due note")).containsExactly("Größe,1234,2031-06-05,null");
        assertThat(next.changes()).anyMatch(told -> told.contains("`skip_rows: 1`") && told.contains("`forget`"));

        load(
                "t.csv",
                "name,cost,due,note\nMaß,1.234,2031-06-05,\nFuß,2.345,2031-06-06,\n",
                options().replace(true));
        assertThat(table("name cost")).containsExactly("Maß,1.234", "Fuß,2.345");
    }

    @Test
    void anEarlierFooterOrOrderOfDatesYieldsToTheCells() {
        ReadOptions reading = ReadOptions.builder()
                .skipFooter(1)
                .dateOrder(ReadOptions.DateOrder.DMY)
                .build();
        load("t.csv", "name,due\nAda,05/06/2031\nEnd of list,", options().reading(reading));

        LoadReport report = load("t.csv", "name,due\nBo,06/23/2031\nCy,05/06/2031");

        assertThat(table("due")).containsExactly("2031-06-05", "2031-06-23", "2031-05-06");
        assertThat(report.warnings()).anyMatch(told -> told.contains("line 3") && told.contains("`skip_footer: 1`"));
    }

    @Test
    void havingNoHeaderLasts_untilAFileHasOne() {
        load(
                "t.csv",
                "Ada,1",
                options().reading(ReadOptions.builder().noHeader(true).build()));

        load("t.csv", "Bo,2\nCy,3");
        load("t.csv", "column_1,column_2\nDi,4");

        assertThat(table("column_1")).containsExactly("Ada", "Bo", "Cy", "Di");
    }

    @Test
    void choicesGoWithTheirTable() {
        load("t.csv", "name,n\nAda,1\nTotal,1", options().keepTotals(true));
        assertThat(load("t.csv", "name,n\nBo,2\nTotal,2", options().replace(true))
                        .stored())
                .isEqualTo(2);

        chestnut.schemas().delete(TENANT, "t");

        assertThat(ports.catalog().keys("choices/")).isEmpty();
        assertThat(load("t.csv", "name,n\nBo,2\nTotal,2").stored()).isOne();
    }

    @CanIgnoreReturnValue
    private LoadReport loadBytes(byte[] bytes, LoadOptions.Builder options) {
        return chestnut.load(
                SCOPE, List.of(Input.of("t.csv", new ByteArrayInputStream(bytes))), options.build(), Progress.NONE);
    }
}
