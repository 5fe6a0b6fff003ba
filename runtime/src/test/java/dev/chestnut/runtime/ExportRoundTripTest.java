package dev.chestnut.runtime;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random rows of every type are exported, and loaded into another collection under the same schema. */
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

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6, 7, 8})
    void jsonLinesGivesTheSameValues(long seed) {
        Random random = new Random(seed);
        List<FieldType> types = List.of(FieldType.values());
        putSchema(
                "t",
                types.stream()
                        .map(type -> "{'name': 'a_" + type.id() + "', 'type': '" + type.id() + "'}")
                        .collect(joining(",", "{'name': 't', 'fields': [", "]}")));
        // In a few rows, a column is more often ambiguous.
        int count = seed % 2 == 0 ? 500 : 2;
        write("t", Stream.generate(() -> row(random, types)).limit(count).toList());

        byte[] exported = export(SCOPE);
        chestnut.load(
                COPY,
                List.of(Input.of("t.jsonl", new ByteArrayInputStream(exported))),
                LoadOptions.DEFAULTS,
                Progress.NONE);

        String all = types.stream().map(type -> "a_" + type.id()).collect(joining(" ", "{ t(limit: 0) { ", " } }"));
        assertThat(rows(COPY, all)).hasSize(count).isEqualTo(rows(all));
        assertThat(export(COPY)).isEqualTo(exported);
    }

    private byte[] export(Scope scope) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        chestnut.export(scope, ExportRequest.of("t", FileFormat.JSONL), out);
        return out.toByteArray();
    }

    private static Map<String, Object> row(Random random, List<FieldType> types) {
        Map<String, Object> row = new LinkedHashMap<>();
        types.forEach(type -> row.put("a_" + type.id(), random.nextInt(5) == 0 ? null : value(random, type)));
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
