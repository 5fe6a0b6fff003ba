package dev.chestnut.formats;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which columns of phones, codes and numbers a load indexes by default. Cells are given with bars between them. */
class IdentifiersTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            v; (212) 555-0177|212-555-0178|212.555.0179
            v; +12125550177|+12125550178
            v; +44 20 7946 0000|020 7946 0001
            v; 555-0177|555-1234
            Phone; 2125550177|3105550178
            Home Phone 2; 2125550177|+13105550178
            contactPhoneNumber; 2125550177|n/a|3105550178
            Teléfono; 612.345.678|699.111.222
            Mobile No.; 9876543210|9123456780
            v; ada@example.org|bo@example.org
            v; SO-2030-00952|SO-2030-00953
            v; 200-4471-1180|200-4471-1181
            v; 00952|01970
            v; 4000-1234-5678-9010|4000-1234-5678-9028
            v; 1Z12A3B45C67890123|1Z12A3B45C67890124
            v; DE44500105175407324931|DE89370400440532013000
            v; FR1420041010050500013M02606|MT84MALT011000012345MTLCAST001S
            v; 94110-1234|94110|94103
            v; 100-0001|150-8512
            v; SW1A 1AA|M1 1AE
            Sort code; 20-11-31|12-04-30
            """)
    void phonesEmailsAndCodes_stayAsWritten_andAreSearched(String heading, String cells) {
        Loaded loaded = load(heading, cells);

        assertThat(loaded.types()).containsExactly("string");
        assertThat(loaded.column(0)).containsExactly(cells.split("\\|"));
        assertThat(loaded.fuzzyIndexes()).isEqualTo(loaded.names());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Order No; 55012|55013|55014
            Invoice #; 7001|7044
            Part #; 88213|4410
            customerId; 80412|15|77120
            Kundennummer; 80412|77120
            Zip; 94110|94103|94110
            v; 20417731|93310482|55120977
            """)
    void numbersThatNameThings_stayNumbers_andGetAnExactIndex(String heading, String cells) {
        Loaded loaded = load(heading, cells);

        assertThat(loaded.types()).containsExactly("integer");
        assertThat(loaded.report().schema().indexes()).containsExactly(new IndexDefinition(loaded.names(), false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            v; 1200|n/a|35000
            v; $1,200.50|$35.00
            v; 12.5%|100.0%
            v; 1,234|5,678
            v; 0.1234567|n/a|0.7654321
            v; -1224215|?|-1224031
            v; 1000-2000|2500-4999
            v; 2029-2030|2030/31
            v; 2031-06|2031-07
            v; 05/06/2031|07/08/2031
            v; 3:16|10:45
            v; (37.78, -122.42)|(37.79, -122.40)
            v; [1001, 1002]|[1003]
            v; https://example.org/55012|https://example.org/55013
            v; 9f86d081884c7d659a2feaa0c55ad015|E3B0C44298FC1C149AFBF4C8996FB924
            v; 01ARZ3NDEKTSV4RRFFQ69G5FAV|01BX5ZZKBKACTAV9WEVGEMMVRZ
            v; 1924992001|1924992062|1925000417
            v; 20310623|20310624|20310701
            v; 2500000|4100000|9000000
            v; 8804190|389874|27463881
            Population; 8804190|3898747|2746388
            Number of votes; 88041|38987
            Order total; 88041|38987
            Order; 3|1|2
            Mobile; 1204417|2310552|88412
            Phone sales; 1204417|2310552|5088412
            """)
    void measuresDatesAndWhatMachinesWrite_getNoIndex(String heading, String cells) {
        assertThat(load(heading, cells).report().schema().indexes()).isEmpty();
    }

    @Test
    void aRowCounter_getsNoIndex_howeverLongItRuns() {
        String counter =
                IntStream.rangeClosed(1, 80_000).mapToObj(Integer::toString).collect(joining("|"));

        assertThat(load("id", counter).report().schema().indexes()).isEmpty();
    }

    @Test
    void phones_drawNoWarning_andAreNumbersOnlyOnRequest() {
        assertThat(load("v", "+12125550177|+12125550178").warnings()).isEmpty();
        assertThat(Loaded.of("t.json", "[{\"phone\": 2125550177}]").types()).containsExactly("string");

        LoadOptions.Builder asNumber = LoadOptions.builder().types(Map.of("phone", FieldType.LONG));
        assertThat(Loaded.of("t.csv", "phone\n+12125550177\n", asNumber).column(0))
                .containsExactly("12125550177");
    }

    @Test
    void aFuzzyIndexThatIsAskedFor_endsTheExactDefaultsToo() {
        IndexDefinition onName = new IndexDefinition(List.of("name"), true);

        Loaded loaded = Loaded.of(
                "t.csv", "name,order_no\nElm,55012\n", LoadOptions.builder().indexes(List.of(onName)));

        assertThat(loaded.report().schema().indexes()).containsExactly(onName);
    }

    private static Loaded load(String heading, String cells) {
        return Loaded.of(
                "t.csv",
                Arrays.stream(cells.split("\\|"))
                        .map(cell -> '"' + cell + '"')
                        .collect(joining("\n", heading + "\n", "\n")));
    }
}
