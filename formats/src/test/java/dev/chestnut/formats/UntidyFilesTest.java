package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.core.write.RowDigest;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Plain files as other programs and people write them. */
final class UntidyFilesTest {
    static Stream<Arguments> quotes() {
        return Stream.of(
                Arguments.of("\"Bar \"Luna\" Ltd\"", "Bar \"Luna\" Ltd"),
                Arguments.of("\"Bar \"Luna\"\"", "Bar \"Luna\""),
                Arguments.of("\"\"Luna\" Bar\"", "\"Luna\" Bar"),
                Arguments.of("\"Bar \"Luna\"; Ltd\"", "Bar \"Luna\"; Ltd"),
                Arguments.of("\"12\" pipe\"", "12\" pipe"),
                Arguments.of("\"Luna\" Bar", "\"Luna\" Bar"),
                Arguments.of("\"Bar \\\"Luna\\\"; Ltd\"", "Bar \"Luna\"; Ltd"),
                Arguments.of("\"12\\\" in C:\\\\\"", "12\" in C:\\"),
                Arguments.of("\"say\n\\\"hi\\\"\"", "say\n\"hi\""));
    }

    @ParameterizedTest
    @MethodSource("quotes")
    void quotesThatAreNotDoubled_areText(String written, String meant) {
        assertThat(Loaded.of("t.csv", "id;name\r\n1;" + written + "\r\n2;\"a\r\nb\"\r\n")
                        .rows())
                .containsExactly(row("1", meant), row("2", "a\r\nb"));
        assertThat(Loaded.of("t.csv", "name;note;id\n" + written + ";\"x \"\"y\"\"\";1")
                        .rows())
                .containsExactly(row(meant, "x \"y\"", "1"));
    }

    @Test
    void aQuoteThatIsNeverClosed_swallowsNoRow() {
        assertThat(Loaded.refusal("t.csv", "id,name\n1,\"Luna\n2,\"Sol\"\n")).hasMessageContaining("line 2");
    }

    @Test
    void aCodeGuardedAsAFormula_isTheCode() {
        Loaded loaded =
                Loaded.of("t.csv", "account,n\n=\"000417\",=\"1\"\n\"=\"\"000418\"\"\",=\"\"\n=\"a\"&\"b\",2\n");

        assertThat(loaded.rows()).containsExactly(row("000417", "1"), row("000418", null), row("=\"a\"&\"b\"", "2"));
    }

    @Test
    void anUnknownEncoding_isNotGuessed() {
        assertThat(Loaded.refusal("t.csv", "city\nŁódź\n".getBytes(Charset.forName("windows-1250"))))
                .hasMessageContainingAll("windows-1252", "windows-1250 (Central Europe)", "shift_jis", "`dry_run`");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "part,cost\nhinge,$1250.5\npin,-$3\n",
                "part,cost\nhinge,\"$1,250.5\"\npin,($3)\n",
                "part;cost\nhinge;1.250,5 €\npin;-3 €\n",
                "part,cost\nhinge,１２５０．５\npin,－３\n",
                "```csv\npart,cost\nhinge,1250.5\npin,-3\n```\n",
                "part,cost\n,USD\nhinge,1250.5\npin,-3\n",
                "part,cost\n(name),[kg/m3]\nhinge,1250.5\npin,-3\n"
            })
    void decoratedNumbers_giveTheCleanTable(String text) {
        Loaded loaded = Loaded.of("t.csv", text);

        assertThat(loaded.names()).containsExactly("part", "cost");
        assertThat(loaded.types()).containsExactly("string", "float");
        assertThat(loaded.rows()).containsExactly(row("hinge", "1250.5"), row("pin", "-3"));
        assertThat(loaded.report().read()).isEqualTo(2);
        assertThat(loaded.warnings()).doesNotContain("as data;", "footnote");
    }

    @Test
    void amountsInTwoCurrencies_stayText() {
        assertThat(Loaded.of("t.csv", "cost\n$5\n€5\n").column(0)).containsExactly("$5", "€5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Acme,m", ",(unknown)", ",n/a"})
    void aFirstRowThatMayBeData_isKept(String first) {
        assertThat(Loaded.of("t.csv", "name,size\n" + first + "\nBolt,38\nCork,40\n")
                        .rows())
                .hasSize(3);
    }

    /** Stored rows have ids made of the digest, so a file that 0.1 loaded must not be taken for a new one. */
    @Test
    void theDigest_isOfTheCellsAsWritten() {
        RowDigest written = new RowDigest(List.of("account", "mass"));
        Stream.of(row(null, "kg"), row("=\"007\"", "１２"), row("=\"008\"", "3"), row("```", null))
                .forEach(cells -> written.add(cells.toArray(String[]::new)));

        Loaded loaded = Loaded.of("t.csv", "```\naccount,mass\n,kg\n=\"007\",１２\n=\"008\",3\n```\n");

        assertThat(loaded.rows()).containsExactly(row("007", "12"), row("008", "3"));
        assertThat(loaded.digest()).isEqualTo(written.finish());
    }

    @Test
    void dayCounts_areDates_whenTheTypeIsGiven() {
        LoadOptions.Builder dates =
                LoadOptions.builder().types(Map.of("day", FieldType.DATE, "at", FieldType.TIMESTAMP));

        assertThat(Loaded.of("t.csv", "day,at\n45366,45366.75\n", dates).rows())
                .containsExactly(row("2024-03-15", "2024-03-15T18:00:00"));
        assertThatThrownBy(() -> Loaded.of("t.csv", "day,at\n2024,\n45366.5,\n", dates))
                .hasMessageContainingAll("\"2024\"", "\"45366.5\"");
    }
}
