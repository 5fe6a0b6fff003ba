package dev.chestnut.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.LoadOptions;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TotalsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            name,amount/Acme,10/Bolt,20/Total,30 | 2
            name,amount/Acme,10/TOTAL:,10 | 1
            name,amount/Acme,10/Bolt,-10/Total,0 | 2
            name,amount/a,1/b,2/Subtotal,3/c,4/Subtotal,4/Grand total,7 | 3
            area,town,n/N,a,4/N,b,9/N total,,13/S,c,7/Total S,,7/,Total,20 | 3
            name,n/a,1/b,2/Subtotal,3/c,4/Subtotal,4/East total,7/d,5/e,6/Subtotal,11/West total,11/Total,18 | 5
            name;Betrag/a;1.200,50/b;0,25/Summe;1.200,75 | 2
            name,cost,share/a,$1.50,0.4/b,$2.00,0.2/Total,$3.50,0.3 | 2
            name,n/a,0.1/b,0.2/Total,0.30000000000000004 | 2
            name,n/a,333.33/b,333.33/c,333.33/Total,1000.00 | 3
            name,n/a,1/b,2/合計,3 | 2
            name,n/a,10/b,25/Total sales,35 | 2
            name,n/a,5/b,0/East total,5/c,1/d,2/West total,3 | 4
            title,n/Alien,1/Big,0/Total Recall,1/Up,2/Total,4 | 4
            """)
    void aLabelledSumIsLeftOutAndReported(String table, int rows) {
        String text = table.replace('/', '\n');

        Loaded loaded = Loaded.of("t.csv", text);

        assertThat(loaded.rows()).hasSize(rows);
        assertThat(loaded.report().read()).isEqualTo(rows);
        assertThat(loaded.warnings()).contains("left out", "`keep_totals`").doesNotContain("read as data");
        assertThat(Loaded.of("t.csv", text, LoadOptions.builder().keepTotals(true))
                        .rows())
                .hasSize((int) text.lines().count() - 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "name,amount/Acme,10/Bolt,20/Total,31",
                "name,amount/Acme,10/Bolt,20/Crane,30",
                "name,amount/Acme,10/Total Wine,10",
                "id,name,amount/1,Shell,10/2,Eni,20/3,Total,99",
                "name,staff,shops/Acme,10,1/Bolt,20,1/Total Wine,30,7",
                "name,city/Acme,Reno/Total,Paris"
            })
    void anyOtherRowIsData(String table) {
        String text = table.replace('/', '\n');
        assertThat(Loaded.of("t.csv", text).rows()).hasSize((int) text.lines().count() - 1);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,name,qty/1,Shell,5/2,Total,5/3,BP,7",
                "id,name,qty/1,Shell,5/2,Total,5",
                "name,qty/Shell,5/Total,5/BP,7",
                "title,oscars/Alien,1/Big,0/Total Recall,1/Up,2",
                "title,oscars/Alien,1/Big,1/Total Recall,2",
                "test,value/HDL cholesterol,50/LDL cholesterol,100/Total cholesterol,150/Glucose,90",
                "test,value/HDL,50/LDL,100/Total cholesterol,150/HDL,40/LDL,90/Total cholesterol,130"
            })
    void aSumThatMayBeDataIsKeptWithAWarning(String table) {
        String text = table.replace('/', '\n');

        Loaded loaded = Loaded.of("t.csv", text);

        assertThat(loaded.rows()).hasSize((int) text.lines().count() - 1);
        assertThat(loaded.warnings()).contains("may be data");
    }

    @Test
    void aRowWithAKeyOfItsOwnIsData() {
        String text = "id,name,qty\nS,Shell,5\nE,Eni,6\nT,Total,11\nB,BP,7\n,Total,29";

        Loaded loaded = Loaded.of("t.csv", text, LoadOptions.builder().key(List.of("id")));

        assertThat(loaded.rows()).extracting(List::getFirst).containsExactly("S", "E", "T", "B");
    }

    @Test
    void aTotalHasNoSayInTypesOrKeys() throws IOException {
        byte[] workbook = Workbooks.merged("id,amount\n1,10\n2,20\nTotal,30");

        Loaded loaded = Loaded.of("t.xlsx", workbook, LoadOptions.builder().key(List.of("id")));

        assertThat(loaded.types()).containsExactly("integer", "integer");
        assertThat(loaded.warnings()).contains("line 4 (\"Total\")");
    }
}
