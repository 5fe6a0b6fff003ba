package dev.chestnut.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.formats.Loaded;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What holds for every kind of database. Each has a table "orders" of the rows in {@link #CSV}, and a table "other". */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class DatabaseContract {
    private static final String CSV = """
            shop,no,customer,total,paid,due,placed,big
            1,1,Café 😀,1200.55,true,2031-06-23,2031-06-23T09:30:00.25,9007199254740995
            1,2,,,false,,,
            """;

    abstract Database database();

    abstract void execute(String... statements) throws SQLException;

    void createOrders(String timestamp) throws SQLException {
        execute(
                "CREATE TABLE orders (shop INTEGER, no INTEGER, customer VARCHAR(40), total DECIMAL(10, 2), paid BOOLEAN, due DATE, placed "
                        + timestamp + ", big BIGINT, PRIMARY KEY (shop, no))",
                "INSERT INTO orders VALUES (1, 1, 'Café 😀', 1200.55, TRUE, '2031-06-23', '2031-06-23 09:30:00.25', 9007199254740995),"
                        + " (1, 2, NULL, NULL, FALSE, NULL, NULL, NULL)",
                "CREATE TABLE other (zip VARCHAR(5))",
                "INSERT INTO other VALUES ('10001')");
    }

    static Loaded load(Input.FromStream rows) {
        try (InputStream bytes = rows.bytes()) {
            return Loaded.of(Input.of(rows.name(), bytes), LoadOptions.builder());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each column of the first row, as its type and its value. */
    List<String> typed(String query) {
        Loaded loaded = load(database().query(query));
        return IntStream.range(0, loaded.types().size())
                .mapToObj(i -> loaded.types().get(i) + " " + loaded.column(i).getFirst())
                .toList();
    }

    @Test
    void aTable_isThatOfTheCleanCsv_withItsKey() {
        Loaded clean = Loaded.of("orders.csv", CSV, LoadOptions.builder().key(List.of("shop", "no")));

        Loaded loaded = load(database().table("ORDERS"));

        assertThat(loaded.rows()).isEqualTo(clean.rows());
        assertThat(loaded.report().schema()).isEqualTo(clean.report().schema());
        assertThat(loaded.warnings()).isEmpty();
    }

    @Test
    void aQuery_keepsTheTypesOfItsColumns() {
        assertThat(typed("SELECT zip, zip, total FROM other, orders WHERE no = 1 AND zip <> ';?';"))
                .containsExactly("string 10001", "string 10001", "float 1200.55");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DELETE FROM other",
                "DELETE FROM other RETURNING zip",
                "DROP TABLE other",
                "COMMIT; DELETE FROM other; COMMIT",
                "SET TRANSACTION READ WRITE; DELETE FROM other; COMMIT",
                "COMMIT; START TRANSACTION READ WRITE; DELETE FROM other; COMMIT"
            })
    void aQuery_changesNothing(String sql) {
        assertThatThrownBy(() -> database().query(sql)).isInstanceOf(ChestnutException.class);

        assertThat(load(database().table("other")).rows()).hasSize(1);
    }

    @Test
    void aSlip_isExplainedInOneLine() {
        assertThatThrownBy(() -> database().table(null)).hasMessageContainingAll("\"orders\"", "\"other\"", "`table`");
        assertThatThrownBy(() -> database().table("order")).hasMessageContainingAll("no table", "\"orders\"");
        assertThatThrownBy(() -> database().query("SELECT nothing_so FROM other"))
                .hasMessageContaining("nothing_so")
                .hasMessageNotContaining("\n");
    }
}
