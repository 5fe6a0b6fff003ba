package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.FormulaGuard;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowWriterTest {
    private static final List<Field> FIELDS = List.of(
            new Field("mass_kg", FieldType.FLOAT, "Mass [kg]", "", false, List.of()),
            Field.of("note", FieldType.STRING));

    private static byte[] write(FileFormat format, List<Field> fields, boolean raw, List<? extends List<?>> rows) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RowWriter writer = RowWriter.open(format, fields, raw, out);
        rows.forEach(writer::write);
        writer.finish();
        return out.toByteArray();
    }

    private static String text(FileFormat format, boolean raw, Object... cells) {
        return new String(write(format, FIELDS, raw, List.of(Arrays.asList(cells))), UTF_8);
    }

    @Test
    void signedFigure_getsNoGuard_andLoadsAlikeWithOne() {
        List<String> figures = List.of("-1,200.00", "+1 234,50", "-$5.00", "-1.200,00 €", "-12%", "-1,00,000");
        assertThat(figures).allMatch(figure -> FormulaGuard.add(figure).equals(figure));
        assertThat(List.of("-1+2", "-1,200.00+A1", "+1 415 555 0132", "-$A$1", "'-1,200.00"))
                .allMatch(text -> FormulaGuard.add(text).equals("'" + text));
        assertThat(Loaded.of("t.csv", "a,n\nx,1\n\"-1,200.00\",2\n\"'-1,200.00\",3\n\"''-1,200.00\",4\n")
                        .rows())
                .containsExactly(row("x", "1"), row("-1,200.00", "2"), row("-1,200.00", "3"), row("'-1,200.00", "4"));
    }

    @Test
    void csvHasHeadingsAndJsonHasNames() {
        BigDecimal mass = new BigDecimal("-1.50");
        assertThat(text(FileFormat.CSV, false, mass, "a, \"b\"")).isEqualTo("Mass [kg],note\n-1.50,\"a, \"\"b\"\"\"\n");
        assertThat(text(FileFormat.TSV, false, null, "a")).isEqualTo("Mass [kg]\tnote\n\ta\n");
        assertThat(text(FileFormat.JSONL, false, mass, null)).isEqualTo("{\"mass_kg\":-1.50,\"note\":null}\n");
        assertThat(text(FileFormat.JSON, false, null, "=1")).isEqualTo("[\n{\"mass_kg\":null,\"note\":\"=1\"}\n]\n");
        assertThat(write(FileFormat.JSON, FIELDS, false, List.of()))
                .asString(UTF_8)
                .isEqualTo("[]\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+A1", "-2+3", "@SUM(A1)", "\t=1", " =1", "\uFF1D1"})
    void aFormulaStaysTextUnlessRaw(String formula) {
        assertThat(text(FileFormat.CSV, false, null, formula)).contains("'" + formula);
        assertThat(text(FileFormat.CSV, true, null, formula)).contains(formula).doesNotContain("'");
    }

    @Test
    void aHeadingIsGuardedToo() {
        List<Field> fields = List.of(new Field("a1", FieldType.STRING, "=A1", "", false, List.of()));
        assertThat(write(FileFormat.CSV, fields, false, List.of(row("-5"), row((String) null))))
                .asString(UTF_8)
                .isEqualTo("'=A1\n-5\n\"\"\n");
    }

    @Test
    void csvComesBackWithItsSpacesAndWithoutHeadings() {
        List<Field> fields = List.of(new Field("column_1", FieldType.STRING, "", "", false, List.of()));
        assertThat(Loaded.of("t.csv", write(FileFormat.CSV, fields, false, List.of(row(" a "), row("b;c"))))
                        .column(0))
                .containsExactly(" a ", "b;c");
    }

    @Test
    void aWorkbookAltersNoValue() {
        List<String> values = List.of(
                "00417",
                "=1+1",
                "a\u0001_x0041_\nb",
                "9007199254740995",
                "0.12345678901234567890",
                "1.25",
                "true",
                "2031-06-05",
                "1850-01-01",
                "09:30:00.25",
                "2031-06-05T09:30:00",
                "2031-06-05T09:30:00+02:00");
        List<FieldType> types = Stream.of(
                        "string string string long float float boolean date date time timestamp timestamp".split(" "))
                .map(id -> FieldType.byId(id).orElseThrow())
                .toList();
        List<Field> fields = IntStream.range(0, types.size())
                .mapToObj(i -> Field.of("f" + i, types.get(i)))
                .toList();
        List<Object> cells = IntStream.range(0, types.size())
                .mapToObj(i -> Values.parse(types.get(i), values.get(i)))
                .toList();
        Loaded loaded = Loaded.of("t.xlsx", write(FileFormat.XLSX, fields, false, List.of(cells)));
        assertThat(loaded.rows()).containsExactly(values);
        assertThat(loaded.report().schema().fields()).isEqualTo(fields);
    }

    @Test
    void aWorkbookRefusesTextThatItWouldCut() {
        assertThatThrownBy(() -> text(FileFormat.XLSX, false, null, "x".repeat(32_768)))
                .hasMessageContaining("32767 characters");
    }

    @Test
    void onlyAGuardIsTakenOff_andOnlySparingQuotesMakeAnEmptyText() {
        assertThat(Loaded.of("t.csv", "a,n\n'=1,1\n''=1,2\n't Zandt,3\n'-5,4\n\"\",\"\"\n\"\",5\nx,\"\"")
                        .rows())
                .containsExactly(
                        row("=1", "1"),
                        row("'=1", "2"),
                        row("'t Zandt", "3"),
                        row("'-5", "4"),
                        row("", "5"),
                        row("x", null));
        assertThat(Loaded.of("t.csv", "a,n\n\"\",\"1\"\n\"x\",\"2\"").column(0)).containsExactly(null, "x");
    }
}
