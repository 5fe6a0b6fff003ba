package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The types and reading options that a load gives hold for the table's later loads, but misread no other file. */
public class LastingChoicesTest extends OneTableTest {
    @Test
    void aChosenTypeLasts_throughRestartsReplacementsAndCollections_untilForgotten() {
        load(
                "t.csv",
                "item,price,zip\nhinge,$5.00,12345",
                options().types(Map.of("price", FieldType.FLOAT, "zip", FieldType.STRING)));
        restart();

        load("t.csv", "item,price,zip\npin,$6.50,23456");
        assertThat(table("price")).containsExactly("5.00", "6.50");
        assertThatThrownBy(() -> load("t.csv", "item,price,zip\nnut,free,1"))
                .hasMessageContainingAll("\"free\"", "--forget");

        load("t.csv", "item,price,zip\nbolt,$7.00,34567", options().replace(true));
        assertThat(rows("{ t { price zip } }"))
                .containsExactly(Map.of("price", new BigDecimal("7.00"), "zip", "34567"));

        assertThat(load(
                                Scope.of("other"),
                                "t.csv",
                                "item,price,zip\nbolt,$8.00,1",
                                options().dryRun(true))
                        .stored())
                .isOne();

        load(
                "t.csv",
                "item,price,zip\nbolt,$7.00,34567",
                options().replace(true).forget(true));
        assertThat(rows("{ t { price zip } }")).containsExactly(Map.of("price", "$7.00", "zip", 34567));
    }

    @Test
    void amountsWithASignDoNotTurnStoredNumbersToTextUnasked() {
        load("t.csv", "item,price\nhinge,5.00");

        assertThatThrownBy(() -> load("t.csv", "item,price\npin,$6.50"))
                .hasMessageContainingAll("\"$6.50\" on line 2", "--type price=float");

        load("t.csv", "item,price\npin,$6.50", options().types(Map.of("price", FieldType.FLOAT)));
        assertThat(table("price")).containsExactly("5.00", "6.50");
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
        assertThat(next.changes()).anyMatch(told -> told.contains("--skip-rows 1") && told.contains("--forget"));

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
        assertThat(report.warnings()).anyMatch(told -> told.contains("line 3") && told.contains("--skip-footer 1"));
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
