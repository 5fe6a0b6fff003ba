package dev.chestnut.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValuesTest {

    @ParameterizedTest
    @CsvSource({
        "INTEGER, 5.0, 5, 5",
        "INTEGER, -2147483648, -2147483648, -2147483648",
        "LONG, 9007199254740995, 9007199254740995, 9007199254740995",
        "FLOAT, 1.50, 1.50, 1.5",
        "FLOAT, 1e3, 1000, 1000",
        "FLOAT, -0.00, 0.00, 0",
        "BOOLEAN, TRUE, true, true",
        "TIME, 09:30, 09:30:00, 09:30:00",
        "TIMESTAMP, 2024-03-01 09:30, 2024-03-01T09:30:00, 2024-03-01T09:30:00Z",
        "TIMESTAMP, 2024-03-01T09:30:00.5+02:00, 2024-03-01T09:30:00.5+02:00, 2024-03-01T07:30:00.500Z",
        "TIMESTAMP, 2024-03-01, 2024-03-01T00:00:00, 2024-03-01T00:00:00Z",
        "UUID, 0000000A-0000-0000-0000-000000000000, 0000000a-0000-0000-0000-000000000000, 0000000a-0000-0000-0000-000000000000"
    })
    void parse_keepsWhatWasWritten_andEqualValuesShareAnIdentity(
            FieldType type, String stored, String text, String identity) {
        Object value = Values.parse(type, stored);
        assertThat(Values.text(value)).isEqualTo(text);
        assertThat(Values.identity(value)).isEqualTo(identity);
        assertThat(Values.compare(Values.parse(type, identity), value)).isZero();
    }

    @ParameterizedTest
    @CsvSource({
        "INTEGER, 2147483648",
        "INTEGER, 1.5",
        "INTEGER, ٣",
        "LONG, 77-B",
        "FLOAT, NaN",
        "FLOAT, ''",
        "FLOAT, 1e999999999",
        "FLOAT, 1e-999999999",
        "BOOLEAN, yes",
        "DATE, 2023-02-29",
        "DATE, 2023-00-10",
        "DATE, 2023-1-110",
        "DATE, +023-02-01",
        "DATE, ２０２３-02-01",
        "DATE, 05/06/2031",
        "TIMESTAMP, 2023-02-30T00:00",
        "TIMESTAMP, +999999999-12-31T23:59:59-18:00",
        "TIMESTAMP, -999999999-01-01T00:00+00:01",
        "TIME, 25:00",
        "UUID, 1-1-1-1-1"
    })
    void parse_textThatDoesNotFit_isNull(FieldType type, String text) {
        assertThat(Values.parse(type, text)).isNull();
    }

    @Test
    void compareText_isByCodePoint() {
        assertThat(Stream.of("😀", "\uFFFD", "b", "B", "", "ba").sorted(Values::compareText))
                .containsExactly("", "B", "b", "ba", "\uFFFD", "😀");
    }
}
