package dev.chestnut.core.rank;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExplanationTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Larch St      | LARCH  ST                       | the same text but for case or spacing
            Muller        | Müller                          | the same words but for accents, script or punctuation
            Larch Street  | LARCH ST                        | has larch; street = st (a known short form)
            coper pipe    | Copper Pipe                     | has pipe; coper = copper (a misspelling)
            IBM           | International Business Machines | ibm = international business machines (initials)
            valve KX-4419 | VALVE KX-4410                   | has valve, kx; lacks 4419; also has 4410; conflict: another number (4410, not 4419)
            lullaby       | Copper Pipe                     | no word in common
            """)
    void saysWhatIsSharedAndWhatIsNot(String query, String value, String explanation) {
        assertThat(Stored.MATCHER.explain(Stored.of().query(query), Stored.value(value)))
                .isEqualTo(explanation);
    }

    @Test
    void namesASynonym() {
        QueryText query = Stored.of().withSynonyms("hq", "Fernway House").query("hq");

        assertThat(Stored.MATCHER.explain(query, Stored.value("Fernway House")))
                .startsWith("read as \"fernway house\" (synonym)");
    }
}
