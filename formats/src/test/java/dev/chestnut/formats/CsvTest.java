package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.gzip;
import static dev.chestnut.formats.Loaded.refusal;
import static dev.chestnut.formats.Loaded.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CsvTest {
    private static final String CLEAN = "name,qty\nCafé,12\nElm Depot,7\nQuartz,30\n";
    private static final List<List<String>> ROWS =
            List.of(row("Café", "12"), row("Elm Depot", "7"), row("Quartz", "30"));

    private static void assertClean(Loaded loaded) {
        assertThat(loaded.names()).containsExactly("name", "qty");
        assertThat(loaded.types()).containsExactly("string", "integer");
        assertThat(loaded.rows()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @ValueSource(strings = {",", ";", "\t", "|", " , ", "; "})
    void findsTheSeparator(String separator) {
        assertClean(Loaded.of("t.txt", CLEAN.replace(",", separator)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r", "\n\n", ",\n", ",,\r\n", "\n,\n", "\n  \n", " \n"})
    void ignoresLineEndsEmptyRowsAndTrailingSeparators(String ending) {
        Loaded loaded = Loaded.of("t.csv", CLEAN.replace("\n", ending));
        assertClean(loaded);
        assertThat(loaded.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Stock\n",
                "Stock,\n,\n",
                "Stock\nMarch 2031\n\n",
                "# by hand\n",
                "# made, by hand\n",
                "# made, by hand\n# v2\n",
                "Account:,4410\nFrom:,today\n\n"
            })
    void skipsAndReportsWhatStandsAboveTheHeader(String above) {
        Loaded loaded = Loaded.of("t.csv", above + CLEAN);
        assertClean(loaded);
        assertThat(loaded.warnings()).contains("is taken as the header", "`skip_rows: N`");
    }

    @Test
    void takesTheSeparatorFromASepLineOrTheOption() {
        assertClean(Loaded.of("t.csv", "sep=:\n" + CLEAN.replace(',', ':')));
        assertClean(Loaded.of(
                "t.csv", CLEAN.replace(',', '~'), ReadOptions.builder().delimiter('~')));
    }

    @Test
    void skipsRowsThatAreNotEvenCsv() {
        assertClean(Loaded.of(
                "t.csv",
                "\"Stock\" list\na;b;c\n" + CLEAN,
                ReadOptions.builder().skipRows(2)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"})
    void followsTheByteOrderMark(String encoding) {
        assertClean(Loaded.of("t.csv", ("\uFEFF" + CLEAN).getBytes(Charset.forName(encoding))));
    }

    @Test
    void asksForAnyOtherEncoding() {
        byte[] bytes = CLEAN.getBytes(Charset.forName("windows-1252"));
        assertThat(refusal("t.csv", bytes)).hasMessageContainingAll("line 2", "`encoding`", "windows-1252");
        assertClean(Loaded.of("t.csv", bytes, ReadOptions.builder().encoding("windows-1252")));
        assertThat(refusal("t.csv", CLEAN.getBytes(Charset.forName("UTF-16LE"))))
                .hasMessageContaining("`encoding: utf-16le`");
    }

    @Test
    void composesAccents() {
        assertClean(Loaded.of("t.csv", CLEAN.replace("é", "e\u0301")));
    }

    @Test
    void unpacksGzipAndNoticesWhenItIsCutShort() throws IOException {
        byte[] packed = gzip(CLEAN.getBytes(UTF_8));
        assertClean(Loaded.of("t.csv.gz", packed));
        assertThat(refusal("t.csv.gz", Arrays.copyOf(packed, packed.length - 9)))
                .hasMessageContaining("cut short");
    }

    @Test
    void keepsWhatIsInQuotes() {
        Loaded loaded = Loaded.of("t.csv", "a,b\n\"x, \"\"y\"\"\r\nz\", \" 1 \"\n\" padded \",2\n5\" pipe,\"\"\n");
        assertThat(loaded.types()).containsExactly("string", "integer");
        assertThat(loaded.rows())
                .containsExactly(row("x, \"y\"\r\nz", "1"), row(" padded ", "2"), row("5\" pipe", null));
    }

    @Test
    void isNotMisledBySeparatorsInsideCells() {
        assertThat(Loaded.of("t.csv", "\"\t\na\t\nb\",c\nd,e\n").rows()).containsExactly(row("d", "e"));
        assertThat(Loaded.of("t.csv", "a;b\n1,5;2,5\n2,5;3,5\n").rows())
                .containsExactly(row("1.5", "2.5"), row("2.5", "3.5"));
        assertThat(Loaded.of("t.csv", "a,tags\n1,x|y\n2,z|w\n").column(1)).containsExactly("x|y", "z|w");
        assertThat(Loaded.of("t.csv", "price\n1,5\n2,75\n").column(0)).containsExactly("1.5", "2.75");
    }

    @Test
    void readsATabbedDumpThatQuotesNothing() {
        Loaded loaded = Loaded.of("t.tsv", "id\ttitle\n" + "t\tFilm\n".repeat(500) + "t\t\"Odd\" Times\n");
        assertThat(loaded.column(1)).hasSize(501).endsWith("\"Odd\" Times");
        assertThat(loaded.warnings()).contains("ordinary characters");
    }

    @Test
    void namesTheLineOfABrokenQuote() {
        assertThat(refusal("t.csv", "a,b\n1,2\n3,\"x\n4,y\n")).hasMessageContainingAll("line 3", "never closed");
        assertThat(refusal("t.csv", "a,b\n1,\"x\nz\" y\n")).hasMessageContainingAll("line 2", "after a closing quote");
    }

    @Test
    void refusesRowsWithTooManyOrTooFewCells() {
        assertThat(refusal("t.csv", "a,b,c\n1,2,3\n1,2,3,4\n1,2\n1,2,3\n"))
                .hasMessageContainingAll("line 3: it has 4 cells", "line 4: it has 2 cells", "`skip_bad_rows`");
    }

    @Test
    void readsABankStatement() {
        Loaded loaded = Loaded.of("t.csv", """
                "Konto:";"DE12 / Giro";

                "Stand vom 31.01.2031:";"1.300,10 EUR";

                "Tag";"Text";"Betrag (EUR)";
                "15.01.2031";"Miete, Januar";"-1.200,00";
                "02.01.2031";"Lohn";"2.500,10";
                """);
        assertThat(loaded.names()).containsExactly("tag", "text", "betrag_eur");
        assertThat(loaded.rows())
                .containsExactly(row("2031-01-15", "Miete, Januar", "-1200.00"), row("2031-01-02", "Lohn", "2500.10"));
    }

    @Test
    void losesNoRowToTheSearchForAHeader() {
        assertThat(Loaded.of("t.csv", ",name\n0,a\n1,b\n").rows()).containsExactly(row("0", "a"), row("1", "b"));
        assertThat(Loaded.of("t.csv", "a,b,c,d\n1,,,\n2,,,\n3,x,y,z\n").column(0))
                .containsExactly("1", "2", "3");
        assertThat(Loaded.of("t.csv", "#,name\n1,a\n").rows()).containsExactly(row("1", "a"));
        assertThat(Loaded.of("t.csv", "# id,name\n1,a\n2,b\n3,c\n").names()).containsExactly("id", "name");
        assertThat(Loaded.of("t.csv", "#tag\n#a\n#b\nc\n").column(0)).containsExactly("#a", "#b", "c");
    }

    @Test
    void warnsOfAHeaderThatMayBeDataOrATitle() {
        assertThat(Loaded.of("t.csv", "a,1\nb,2\n").warnings()).contains("`no_header`");
        assertThat(Loaded.of("t.csv", "a,1\nb,2\n", ReadOptions.builder().noHeader(true))
                        .rows())
                .containsExactly(row("a", "1"), row("b", "2"));
        assertThat(Loaded.of("t.csv", "Streets\n\nname\nELM ST\nOAK ST\n").warnings())
                .contains("`skip_rows: 1`");
        assertThat(Loaded.of("t.csv", CLEAN + CLEAN).warnings()).contains("line 5 repeats the header");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"Total,50|a totals row", "Source: our own count|a footnote", "* estimated,|a footnote"})
    void keepsAFooterUntilToldOtherwise(String footer, String what) {
        Loaded loaded = Loaded.of("t.csv", (CLEAN + footer).replace(",", ",x,").replace("estimated,x", "estimated,"));
        assertThat(loaded.rows()).hasSize(4);
        assertThat(loaded.warnings()).contains("line 5", what, "`skip_footer: 1`", "`replace`");
        assertClean(Loaded.of("t.csv", CLEAN + footer, ReadOptions.builder().skipFooter(1)));
    }

    @Test
    void leavesOutAUnitsRowUntilToldOtherwise() {
        String text = "part,mass\n,kg\nhinge,2\npin,3\n";
        assertThat(Loaded.of("t.csv", text).warnings()).contains("line 2", "units", "`header_rows: 2`");
        assertThat(Loaded.of("t.csv", text, ReadOptions.builder().skipRows(0)).column(1))
                .containsExactly("kg", "2", "3");
        Loaded joined = Loaded.of("t.csv", text, ReadOptions.builder().headerRows(2));
        assertThat(joined.names()).containsExactly("part", "mass_kg");
        assertThat(joined.column(1)).containsExactly("2", "3");
    }

    @Test
    void saysWhatAnotherKindOfFileIs() {
        assertThat(refusal("t.csv", "")).hasMessageContaining("it is empty");
        assertThat(refusal("t.csv", "%PDF-1.7")).hasMessageContaining("a PDF");
        assertThat(refusal("t.csv", "<!DOCTYPE html><html>")).hasMessageContainingAll("HTML", "chestnut-spreadsheets");
        assertThat(refusal("t.xls", new byte[] {(byte) 0xd0, (byte) 0xcf, 0x11, (byte) 0xe0}))
                .hasMessageContainingAll("XLS", "chestnut-spreadsheets");
    }
}
