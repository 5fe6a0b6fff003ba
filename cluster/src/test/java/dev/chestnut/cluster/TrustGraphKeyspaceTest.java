package dev.chestnut.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.CqlSession;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.TableStatus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A keyspace with the tables and rows that TrustGraph 2.8 writes. */
class TrustGraphKeyspaceTest extends ClusterTest {
    private static final String WORKSPACE = "Old-Town";
    private static final String OLD_KEYSPACE = "chestnut_test_old_town";
    private static final String STREETS = """
            {"fields": [{"name": "id", "type": "integer", "primary_key": true}, {"name": "name", "indexed": true},
                        {"name": "city", "indexed": true}, {"name": "length", "type": "float"}]}""";

    private final Scope scope = new Scope(WORKSPACE, unique);

    @BeforeAll
    static void createAsTrustGraphDoes() {
        CqlSession cql = TestCluster.cql();
        cql.execute("CREATE KEYSPACE IF NOT EXISTS " + OLD_KEYSPACE
                + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        cql.execute("CREATE TABLE IF NOT EXISTS " + OLD_KEYSPACE + """
                .rows (collection text, schema_name text, index_name text, index_value frozen<list<text>>, row_id text,
                       data map<text, text>, source text,
                       PRIMARY KEY ((collection, schema_name, index_name), index_value, row_id))""");
        cql.execute("CREATE TABLE IF NOT EXISTS " + OLD_KEYSPACE + """
                .row_partitions (collection text, schema_name text, index_name text,
                                 PRIMARY KEY ((collection), schema_name, index_name))""");
    }

    @Test
    void rows_areReadOnceTheSchemaIsPut_andFoundOnceRepaired() {
        street("10", "OLD NAME RD", "Ashford", "1.5");
        street("10", "CHESTNUT ST", "Ashford", "1.5");
        street("9", "MILL RD", "Ashford", "");
        street("n/a", "NO KEY LN", "Brookvale", "3");

        chestnut.schemas().put(WORKSPACE, "streets", STREETS);

        assertThat(rows(scope, "{ streets { id name } }"))
                .containsExactly(Map.of("id", 9, "name", "MILL RD"), Map.of("id", 10, "name", "CHESTNUT ST"));
        assertThat(rows(scope, "{ streets(where: {city: {eq: \"Ashford\"}}) { id } }"))
                .hasSize(2);
        assertThat(rows(scope, "{ streets(where: {name: {eq: \"OLD NAME RD\"}}) { id } }"))
                .isEmpty();
        assertThat(copies("streets", "name")).containsExactlyInAnyOrder("CHESTNUT ST", "MILL RD", "NO KEY LN");
        assertThat(chestnut.status(WORKSPACE).rejected().getFirst().latest())
                .singleElement()
                .asString()
                .contains("NO KEY LN");

        chestnut.repair(WORKSPACE, Progress.NONE);

        assertThat(chestnut.status(WORKSPACE).tables().getFirst())
                .returns(3L, TableStatus::values)
                .returns(0L, TableStatus::vectorsOwed)
                .returns(null, TableStatus::backfill);
        assertThat(chestnut.search(scope, SearchRequest.of("chestnut street"))
                        .matches()
                        .getFirst()
                        .text())
                .isEqualTo("CHESTNUT ST");
        chestnut.delete(scope, "streets", Map.of("id", Map.of("eq", 9)));
        chestnut.schemas().put(WORKSPACE, "streets", STREETS);
        assertThat(rows(scope, "{ streets { id } }")).containsExactly(Map.of("id", 10));
    }

    @Test
    void rowsWithoutAKey_areGatheredFromEveryIndex_andNoLoadMayComeFirst() {
        insert("trees", "", Map.of("kind", "oak", "park", "North"), "kind", "park");
        insert("trees", "", Map.of("kind", "oak", "park", "South"), "kind", "park");

        assertThatThrownBy(() -> load(scope, "trees.csv", "kind,park\nash,East", LoadOptions.builder()))
                .hasMessageContaining("schema put");
        chestnut.schemas().put(WORKSPACE, "trees", """
                {"fields": [{"name": "kind", "indexed": true}, {"name": "park", "indexed": true}]}""");
        chestnut.catchUp(scope, CatchUpRequest.ALL, Progress.NONE);

        assertThat(rows(scope, "{ trees(where: {kind: {eq: \"oak\"}}) { park } }"))
                .containsExactlyInAnyOrder(Map.of("park", "North"), Map.of("park", "South"));
    }

    private void street(String id, String name, String city, String length) {
        insert("streets", id, Map.of("id", id, "name", name, "city", city, "length", length), "id", "name", "city");
    }

    private void insert(String schema, String rowId, Map<String, String> data, String... indexes) {
        for (String index : indexes) {
            TestCluster.cql()
                    .execute(
                            "INSERT INTO " + OLD_KEYSPACE
                                    + ".row_partitions (collection, schema_name, index_name) VALUES (?, ?, ?)",
                            unique,
                            schema,
                            index);
            TestCluster.cql()
                    .execute(
                            "INSERT INTO " + OLD_KEYSPACE
                                    + ".rows (collection, schema_name, index_name, index_value, row_id, data, source) VALUES (?, ?, ?, ?, ?, ?, '')",
                            unique,
                            schema,
                            index,
                            List.of(data.get(index)),
                            rowId,
                            data);
        }
    }

    private List<String> copies(String schema, String index) {
        return TestCluster.cql()
                .execute(
                        "SELECT index_value FROM " + OLD_KEYSPACE
                                + ".rows WHERE collection = ? AND schema_name = ? AND index_name = ?",
                        unique,
                        schema,
                        index)
                .map(row -> row.getList(0, String.class).getFirst())
                .all();
    }
}
