package dev.chestnut.core.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextKindTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            PHONE; (212) 555-0177|+442079460000|2125550177|06.12.34.56.78|030/901820|212-555-0177 ext. 12|212-555-0177x4
            EMAIL; ada@example.org|first.last+tag@mail.example.co.uk
            CODE; 00952|KX-4410|SO-2030-00952|INVOICE-2030-001|order_55012|INV 00952|WVWZZZ1JZXW000001|SW1A 1AA|1012 AB
            CODE; NL91ABNA0417164300|GB82 WEST 1234 5698 7654 32
            WORDS; Elm Depot|3M|7-Eleven|Area 51|Windows2000|COVID-19|1200 VAN NESS AVE|RTX 4090|Fund III|@ada|東京2020
            WORDS; https://example.org/item/55012|2125550177 ask for Ada
            """)
    void tellsIdentifiersFromWords(TextKind kind, String texts) {
        assertThat(texts.split("\\|"))
                .allSatisfy(text -> assertThat(TextKind.of(text)).as(text).isEqualTo(kind));
    }
}
