package dev.chestnut.formats;

import static dev.chestnut.formats.Loaded.gzip;
import static dev.chestnut.formats.Loaded.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.formats.read.FileLimits;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

class LimitsTest {

    private static void assertOverLimit(ChestnutException refusal, String words) {
        assertThat(refusal).hasMessageContaining(words);
        assertThat(refusal.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED);
    }

    private static String repeat(int times, String pattern) {
        return IntStream.range(0, times)
                .mapToObj(i -> pattern.replace("#", Integer.toString(i)))
                .collect(joining());
    }

    @Test
    void cell() {
        String longest = "x".repeat(FileLimits.CELL_CHARACTERS);
        assertThat(Loaded.of("t.csv", "a,b\n1," + longest).column(1)).containsExactly(longest);
        assertThat(refusal("t.csv", "a,b\n1,x" + longest))
                .hasMessageContaining("line 2: cell 2 is longer than the limit");
    }

    @Test
    void rowSize() throws IOException {
        String large = "x".repeat(FileLimits.ROW_SIZE + (1 << 20));
        assertOverLimit(refusal("t.csv", "a,b\n1,\"" + large), "line 2 is larger than the limit");
        assertOverLimit(refusal("t.jsonl", "{\"a\":\"" + large + "\"}"), "larger than the limit");
        assertOverLimit(refusal("t.json", "[{\"a\":\"" + large + "\"}]"), "larger than the limit");
        assertOverLimit(refusal("t.xml", "<r><i a='" + large + "'/></r>"), "larger than the limit");
        assertOverLimit(refusal("t.xml", "<r><i>" + "<a/>".repeat(300_000) + "</i></r>"), "elements and attributes");
        assertOverLimit(
                refusal("t.xlsx", Workbooks.ofXml("<row>" + Workbooks.text(large) + "</row>", false)),
                "larger than the limit");
    }

    @Test
    void columns() throws IOException {
        assertThat(Loaded.of("t.csv", "id" + repeat(FileLimits.COLUMNS - 1, ",c#"))
                        .names())
                .hasSize(FileLimits.COLUMNS);
        assertOverLimit(refusal("t.csv", "id" + repeat(FileLimits.COLUMNS, ",c#")), "4096 columns");
        assertOverLimit(refusal("t.jsonl", repeat(FileLimits.COLUMNS + 1, "{\"k#\":1}\n")), "4096 columns");
        assertOverLimit(refusal("t.xml", "<r><i" + repeat(100_000, " a#='1'") + "/></r>"), "4096 columns");
        assertOverLimit(
                refusal("t.xlsx", Workbooks.ofXml("<row><c r='XFD1'><v>1</v></c></row>", false)), "4096 columns");
        assertOverLimit(
                refusal("t.xlsx", Workbooks.ofXml("<row><c r='ZZZZZZ1'><v>1</v></c></row>", false)), "last column");
    }

    @Test
    void heading() {
        String key = "k".repeat(FileLimits.HEADING_CHARACTERS);
        assertOverLimit(refusal("t.csv", "x" + key + "\n1"), "heading longer");
        assertOverLimit(refusal("t.json", "[{\"a\":{\"" + key + "\":1}}]"), "heading longer");
    }

    @Test
    void nesting() {
        assertThat(Loaded.of("t.jsonl", "{\"a\":".repeat(FileLimits.NESTING) + 1 + "}".repeat(FileLimits.NESTING))
                        .column(0))
                .containsExactly("1");
        assertOverLimit(refusal("t.json", "[".repeat(100_000)), "nested deeper");
        assertOverLimit(refusal("t.xml", "<a>".repeat(100_000)), "nested deeper");
        assertThat(refusal("t.jsonl", "{\"a\":".repeat(100_000))).hasMessageContaining("nested deeper");
    }

    @Test
    void unpackedSizeOfGzip() throws IOException {
        byte[] member = gzip("1,2\n".repeat(1 << 20).getBytes(UTF_8));
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        for (int i = 0; i < 100; i++) {
            members.writeBytes(member);
        }
        assertOverLimit(refusal("t.csv.gz", members.toByteArray()), "unpacks to more than");
    }

    @Test
    void unpackedSizeOfAWorkbook() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry("[Content_Types].xml"));
            byte[] zeros = new byte[1 << 20];
            for (int i = 0; i < 257; i++) {
                zip.write(zeros);
            }
        }
        assertOverLimit(refusal("t.xlsx", bytes.toByteArray()), "unpacks to more than");
    }

    @Test
    void indexedValue() {
        String text = "name\n" + "Elm Depot\n".repeat(9) + "x".repeat(8001);
        Loaded loaded = Loaded.of("t.csv", text);
        assertThat(loaded.fuzzyIndexes()).isEmpty();
        assertThat(loaded.warnings()).contains("\"name\" gets no index");
        assertThatThrownBy(() -> Loaded.of("t.csv", text, LoadOptions.builder().key(List.of("name"))))
                .hasMessageContaining("line 11: \"name\" holds 8001 characters");
    }
}
