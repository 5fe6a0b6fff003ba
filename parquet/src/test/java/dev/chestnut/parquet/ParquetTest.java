package dev.chestnut.parquet;

import static dev.chestnut.formats.Loaded.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.Loaded;
import dev.chestnut.formats.RowWriter;
import dev.hardwood.InputFile;
import dev.hardwood.reader.ParquetFileReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class ParquetTest {
    private static final Path TYPES = Path.of("src/test/resources/types.parquet");

    @Test
    void pyarrowsTypesAndCodecs_areRead() throws IOException {
        Loaded loaded = Loaded.of("t.parquet", Files.readAllBytes(TYPES));

        assertThat(IntStream.range(0, loaded.names().size())
                        .mapToObj(i -> loaded.names().get(i) + " "
                                + loaded.types().get(i) + " " + loaded.column(i).getFirst()))
                .containsExactly(
                        "id integer 1",
                        "big long 18446744073709551615",
                        "zip string 10001",
                        "price float 0.10",
                        "share float 0.0000001",
                        "open boolean true",
                        "day date 2031-06-23",
                        "local timestamp 2031-06-23T12:00:00.25",
                        "zoned timestamp 2031-06-23T12:00:00.25Z",
                        "time time 09:30:00",
                        "bytes string \\xff00",
                        "address_city string Reno",
                        "address_at_floor integer 2",
                        "items string [{\"sku\":\"K1\",\"n\":1.5},null]",
                        "counts string {\"a\":1}");
        assertThat(loaded.rows().getLast()).containsOnlyNulls();
        assertThat(loaded.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            FLOAT; 0.10|1.5|2; INT64
            FLOAT; -12345678901234567890.5|1; FIXED_LEN_BYTE_ARRAY
            FLOAT; 0.000000000000000000000000000000000000000015|100.0; DOUBLE
            LONG; 9223372036854775807|1; INT64
            LONG; 9223372036854775808|1; FIXED_LEN_BYTE_ARRAY
            TIMESTAMP; 2031-06-23T12:00:00+05:30|1960-01-01T00:00:00.5|2031-06-23T12:00:00Z; INT64
            TIMESTAMP; 1960-01-01T00:00:00.123456789; INT64
            TIMESTAMP; 0001-01-01T00:00:00.123456789; BYTE_ARRAY
            """)
    void anExport_isTypedForOtherPrograms_andComesBackAsItWasSpelled(FieldType type, String cells, String physical)
            throws IOException {
        List<String> texts = List.of(cells.split("\\|"));
        byte[] file = write(Field.of("v", type), texts);

        try (ParquetFileReader reader = ParquetFileReader.open(InputFile.of(ByteBuffer.wrap(file)))) {
            assertThat(reader.getFileSchema().getColumn(0).type()).hasToString(physical);
        }
        Loaded loaded = Loaded.of("t.parquet", file);
        assertThat(loaded.types()).containsExactly(type.id());
        assertThat(loaded.column(0)).isEqualTo(texts);
    }

    @Test
    void aFolderOfParts_isOneTable_withTheColumnsThatItsFoldersName(@TempDir Path folder) throws IOException {
        for (String part :
                List.of("year=2030/city=S%C3%A3o Paulo", "year=2031/city=__HIVE_DEFAULT_PARTITION__", "_temporary/0")) {
            Files.write(
                    Files.createDirectories(folder.resolve(part)).resolve("part-0.parquet"),
                    write(Field.of("zip", FieldType.STRING), List.of("10001")));
        }
        Files.writeString(folder.resolve("_SUCCESS"), "");

        Loaded loaded = Loaded.of(Input.of(folder), LoadOptions.builder().schema("t"));

        assertThat(loaded.names()).containsExactly("zip", "year", "city");
        assertThat(loaded.types()).containsExactly("string", "integer", "string");
        assertThat(loaded.rows()).containsExactly(row("10001", "2030", "São Paulo"), row("10001", "2031", null));
    }

    @Test
    void whatPandasKeepsInTheFooter_isRead_andBytesThatAreNoText_areKept() throws IOException {
        Loaded loaded = Loaded.of("t.parquet", Files.readAllBytes(TYPES.resolveSibling("pandas.parquet")));

        assertThat(loaded.names()).containsExactly("took", "month", "quarter", "latin", "id");
        assertThat(loaded.rows())
                .containsExactly(
                        row("PT1H30M", "2031-12", "2031Q4", "\\x636166e9", "10"),
                        row(null, "2032-01", "2032Q1", "\ufffd", "12"));
    }

    @Test
    void eachPart_isReadOnce_whateverItsEnding(@TempDir Path folder) throws IOException {
        byte[] part = write(Field.of("v", FieldType.INTEGER), List.of("1"));
        Path year = Files.createDirectory(folder.resolve("year=2031"));
        for (String name : List.of("a.parquet", "b.parquet.gzip", "000000_0")) {
            Files.write(year.resolve(name), part);
        }
        Files.createSymbolicLink(folder.resolve("latest"), year);
        Files.writeString(folder.resolve("README"), "Hello");

        assertThat(Loaded.of(Input.of(folder), LoadOptions.builder().schema("t"))
                        .column(1))
                .containsExactly("2031", "2031", "2031");
        assertThat(Loaded.of("t.zip", Loaded.zip("a.parquet", part, "b.parq", part, "000000_0", part))
                        .rows())
                .hasSize(3);
    }

    @Test
    void aDamagedFile_isRefusedInOneLine() throws IOException {
        byte[] sound = write(
                Field.of("v", FieldType.STRING),
                IntStream.range(0, 500).mapToObj(i -> "row " + i).toList());
        byte[] flipped = sound.clone();
        flipped[200] ^= 1;

        // This byte is the size of the first page, in a file with no index of its pages.
        byte[] overlong = Files.readAllBytes(TYPES.resolveSibling("plain.parquet"));
        overlong[9] = 0x7e;
        assertThat(Loaded.refusal("t.parquet", overlong)).hasMessageContaining("past the end of its column");

        for (byte[] damaged : List.of(Arrays.copyOf(sound, sound.length / 2), flipped, "a,b\n1,2\n".getBytes(UTF_8))) {
            assertThat(Loaded.refusal("t.parquet", damaged).getMessage())
                    .startsWith("t.parquet: it is no readable Parquet file")
                    .doesNotContain("\n", "Exception", "chestnut-input");
        }
    }

    private static byte[] write(Field field, List<String> cells) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        RowWriter writer = RowWriter.open(FileFormat.PARQUET, List.of(field), false, bytes);
        cells.forEach(cell -> writer.write(List.of(Values.parse(field.type(), cell))));
        writer.finish();
        return bytes.toByteArray();
    }
}
