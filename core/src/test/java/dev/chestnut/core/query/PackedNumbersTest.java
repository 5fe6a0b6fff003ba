package dev.chestnut.core.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PackedNumbersTest {
    @Test
    void everyNumber_comesBackWithItsDigitsAndScale() {
        List<BigDecimal> numbers = Stream.of(
                        "0",
                        "0.00",
                        "-1.50",
                        null,
                        "999999999999999999",
                        "-9999999999999999999",
                        "1e127",
                        "1e128",
                        "1e-127",
                        "1e-128",
                        "0.123456789012345678901234567890")
                .map(text -> text == null ? null : new BigDecimal(text))
                .toList();

        assertThat(new PackedNumbers(numbers.size(), numbers::get)).isEqualTo(numbers);
    }
}
