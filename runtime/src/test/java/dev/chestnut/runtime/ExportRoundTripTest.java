package dev.chestnut.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.formats.read.Padding;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Random rows of every type are exported, in each format, and loaded into another collection under the same schema. */
public class ExportRoundTripTest extends EngineTest {
    private static final Scope COPY = new Scope(TENANT, "copy");
    private static final List<String> PIECES = List.of(
            "",
            " ",
            "007",
            "1,234",
            "NA",
            "null",
            "05/06/2031",
            "=1",
            "'",
            "''",
            "+44 20",
            "@",
            "-",
            "5",
            ",",
            ";",
            "|",
            "#",
            "Total",
            "_x0041_",
            "\"",
            "\\",
            "\n",
            "\r",
            "\t",
            "\0",
            "\u2028",
            "\uFEFF",
            "é",
            "色",
            "😀",
            "[1]",
            "{",
            "true");

    static Stream<FileFormat> formats() {
        return Stream.of(
                FileFormat.CSV, FileFormat.TSV, FileFormat.JSON, FileFormat.JSONL, FileFormat.XLSX, FileFormat.PARQUET);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyTypeComesBackTheSame(FileFormat format) {
        List<FieldType> types = List.of(FieldType.values());
        for (int seed = 1; seed <= Integer.getInteger("chestnut.seeds", 6); seed++) {
            Random random = new Random(seed);
            // In a few rows, a column is more often ambiguous. In a few columns, so are the separator and the header.
            int count = seed % 2 == 0 ? 300 : 2;
            List<FieldType> some = seed % 3 == 0 ? Collections.nCopies(1 + random.nextInt(2), FieldType.STRING) : types;
            String schema = "t" + seed;
            putSchema(
                    schema,
                    IntStream.range(0, some.size())
                            .mapToObj(i -> "{'name': 'f" + i + "', 'type': '"
                                    + some.get(i).id() + "'}")
                            .collect(joining(",", "{'fields': [", "]}")));
            boolean hasBlankRows =
                    format == FileFormat.JSON || format == FileFormat.JSONL || format == FileFormat.PARQUET;
            write(
                    schema,
                    Stream.generate(() -> row(random, some))
                            .filter(row -> hasBlankRows || showsSomething(row))
                            .limit(count)
                            .toList());

            assertComesBack(schema, format, schema);
        }
    }

    @ParameterizedTest
    @MethodSource("formats")
    void formulasApostrophesAndTotalsComeBackInANewTable(FileFormat format) {
        load("t.jsonl", """
                {"name": "+44 20 7946 0000", "sum": 10, "note": ""}
                {"name": "@alice", "sum": 20, "note": "'t Zandt"}
                {"name": "Total", "sum": 30, "note": "'=1"}
                {"name": "-dash", "sum": -5, "note": null}""");

        assertComesBack("t", format, "fresh");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void textThatLooksLikeADecimalCommaChangesNoNumber(FileFormat format) {
        putSchema("t", "{'fields': [{'name': 'sizes'}, {'name': 'mass', 'type': 'float'}]}");
        write("t", List.of(Map.of("sizes", "4,5", "mass", "1.234")));

        assertComesBack("t", format, "t");
    }

    @ParameterizedTest
    @MethodSource("formats")
    void aFirstRowThatLooksLikeUnitsComesBack(FileFormat format) {
        putSchema("t", "{'fields': [{'name': 'size'}]}");
        write("t", List.of(Map.of("size", "m"), Map.of("size", "38"), Map.of("size", "40")));

        assertComesBack("t", format, "t");
    }

    private void assertComesBack(String schema, FileFormat format, String into) {
        Input exported = Input.of("t." + format, new ByteArrayInputStream(export(SCOPE, schema, format)));

        chestnut.load(
                COPY, List.of(exported), LoadOptions.builder().schema(into).build(), Progress.NONE);

        assertThat(new String(export(COPY, into, FileFormat.JSONL), UTF_8).split("\n"))
                .as(schema)
                .containsExactly(new String(export(SCOPE, schema, FileFormat.JSONL), UTF_8).split("\n"));
    }

    private byte[] export(Scope scope, String schema, FileFormat format) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(scope, ExportRequest.of(schema, format), out);
        return out.toByteArray();
    }

    /** In a sheet, a row that shows nothing is a blank line. */
    private static boolean showsSomething(Map<String, Object> row) {
        return row.values().stream()
                .anyMatch(value ->
                        value != null && !Padding.strip(value.toString()).isEmpty());
    }

    private static Map<String, Object> row(Random random, List<FieldType> types) {
        Map<String, Object> row = new LinkedHashMap<>();
        types.forEach(type -> row.put("f" + row.size(), random.nextInt(5) == 0 ? null : value(random, type)));
        return row;
    }

    private static Object value(Random random, FieldType type) {
        BigInteger digits = new BigInteger(1 + random.nextInt(120), random)
                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
        LocalDate date = LocalDate.of(1, 1, 1).plusDays(random.nextInt(3_650_000));
        LocalTime time = LocalTime.ofSecondOfDay(random.nextInt(86_400))
                .plusNanos(random.nextBoolean() ? 0 : random.nextInt(1_000_000_000));
        return switch (type) {
            case STRING ->
                random.ints(random.nextInt(4), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .collect(joining());
            case INTEGER -> random.nextInt() >> random.nextInt(32);
            case LONG -> digits.toString();
            case FLOAT -> new BigDecimal(digits, random.nextInt(30));
            case BOOLEAN -> random.nextBoolean();
            case DATE -> date.toString();
            case TIME -> time.toString();
            case TIMESTAMP ->
                date + "T" + time
                        + (random.nextBoolean()
                                ? ""
                                : ZoneOffset.ofTotalSeconds(900 * random.nextInt(-72, 73))
                                        .getId());
            case UUID -> new UUID(random.nextLong(), random.nextLong()).toString();
        };
    }
}
