package dev.chestnut.cluster;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchStatementBuilder;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.google.common.collect.ContiguousSet;
import com.google.common.collect.Iterables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.catalog.TableEdits;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.SupportsSizeHints;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is stored in Cassandra, as a person with cqlsh sees it. */
class StorageTest extends ClusterTest {
    private static final String CUSTOMERS = """
            {'fields': [{'name': 'customer_id', 'primary_key': true}, {'name': 'email', 'indexed': true},
                        {'name': 'region'}, {'name': 'status'}], 'query-indexes': [['region', 'status']]}""";
    private static final String HEADER = "customer_id,email,region,status\n";

    private final Scope scope = Scope.of(unique);

    @Test
    void specificationsQuery_returnsTheRows_andFollowsChanges() {
        putSchema("customers", CUSTOMERS);
        load(
                scope,
                "customers.csv",
                HEADER + "CUST001,foo@bar.com,US,active\nCUST002,b@c.org,US,active",
                LoadOptions.builder());

        assertThat(byHand("email", "['foo@bar.com']"))
                .containsExactly(
                        Map.of("customer_id", "CUST001", "email", "foo@bar.com", "region", "US", "status", "active"));
        assertThat(byHand("customer_id", "['CUST001']")).hasSize(1);
        assertThat(byHand("region,status", "['US', 'active']")).hasSize(2);
        assertThat(partitions()).containsExactly("customer_id", "email", "region,status");

        load(scope, "customers.csv", HEADER + "CUST001,new@bar.com,US,active", LoadOptions.builder());
        chestnut.delete(scope, "customers", Map.of("customer_id", Map.of("eq", "CUST002")));

        assertThat(byHand("email", "['foo@bar.com']")).isEmpty();
        assertThat(byHand("region,status", "['US', 'active']"))
                .extracting(row -> row.get("email"))
                .containsExactly("new@bar.com");
    }

    @Test
    void partitions_followTheSchemaAndTheGeneration_andGoWithTheirTable() {
        putSchema("customers", CUSTOMERS.replace("[['region', 'status']]", "[]"));
        load(scope, "customers.csv", HEADER + "CUST001,foo@bar.com,US,active", LoadOptions.builder());
        putSchema("customers", CUSTOMERS);
        load(scope, "customers.csv", HEADER + "CUST002,b@c.org,US,active", LoadOptions.builder());
        assertThat(partitions()).containsExactly("customer_id", "email", "region,status");

        load(
                scope,
                "customers.csv",
                HEADER + "CUST003,d@e.org,EU,active",
                LoadOptions.builder().replace(true));
        String suffix = "@" + table(unique, "customers").generation();
        assertThat(partitions()).containsExactly("customer_id" + suffix, "email" + suffix, "region,status" + suffix);
        assertThat(byHand("email", "['foo@bar.com']")).isEmpty();

        chestnut.schemas().deleteRows(scope, "customers");
        assertThat(partitions()).isEmpty();
        assertThat(byHand("email" + suffix, "['d@e.org']")).isEmpty();

        load(scope, "customers.csv", HEADER + "CUST001,foo@bar.com,US,active", LoadOptions.builder());
        assertThat(byHand("email", "['foo@bar.com']")).hasSize(1);
        chestnut.collections().delete(scope);
        assertThat(partitions()).isEmpty();
        assertThat(byHand("email", "['foo@bar.com']")).isEmpty();
    }

    @Test
    void lateDropOfADeletedTable_sparesItsSuccessor() {
        putSchema("customers", CUSTOMERS);
        load(scope, "customers.csv", HEADER + "CUST001,foo@bar.com,US,active", LoadOptions.builder());
        Table first = table(unique, "customers");
        new SchemaEdits(new Tenants(ports.catalog()), ports.rows())
                .deleteTable(new Scope(TENANT, first.id().collection()), first.name(), table -> {});

        // The load collects the garbage after it has written to the same partitions.
        load(scope, "customers.csv", HEADER + "CUST002,b@c.org,US,active", LoadOptions.builder());

        assertThat(ports.rows().count(first)).isZero();
        assertThat(byHand("region,status", "['US', 'active']"))
                .extracting(row -> row.get("customer_id"))
                .containsExactly("CUST002");
        assertThat(partitions()).hasSize(3);
    }

    @Test
    void bigTable_isSplit_byValueOrWhereValuesAreFewByRowId() {
        putSchema("customers", CUSTOMERS);
        Table table = new TableEdits(new Tenants(ports.catalog()), ports.rows()).open(scope, "customers", null, null);
        ((SupportsSizeHints) ports.rows()).expect(table, 300_000);

        load(
                scope,
                "customers.csv",
                csv(HEADER.strip(), 90, id -> "C" + id + "," + id % 45 + "@bar.com,US,active"),
                LoadOptions.builder().waitForVectors(false));

        assertThat(partitions()).hasSize(9).contains("email#0", "email#2");
        assertThat(IntStream.range(0, 3)
                        .map(bucket ->
                                byHand("email#" + bucket, "['7@bar.com']").size()))
                .containsExactlyInAnyOrder(0, 0, 2);
        assertThat(IntStream.range(0, 3)
                        .map(bucket -> byHand("region,status#" + bucket, "['US', 'active']")
                                .size()))
                .allMatch(rows -> rows > 10);
        assertThat(rows(scope, "{ customers(where: {region: {eq: \"US\"}, status: {eq: \"active\"}}) { email } }"))
                .hasSize(90);
    }

    @Test
    void copiesDeletedByHand_areNoticedAndPutBack() {
        putSchema("customers", CUSTOMERS);
        load(
                scope,
                "customers.csv",
                HEADER + "CUST001,foo@bar.com,US,active\nCUST002,b@c.org,US,active",
                LoadOptions.builder());
        TestCluster.cql()
                .execute(
                        "DELETE FROM " + KEYSPACE
                                + ".rows WHERE collection = ? AND schema_name = 'customers' AND index_name = 'email'",
                        unique);

        assertThat(chestnut.check(TENANT, Progress.NONE).tables().getFirst().faults())
                .singleElement()
                .asString()
                .contains("email");
        chestnut.repair(TENANT, Progress.NONE);

        assertThat(chestnut.check(TENANT, Progress.NONE).tables().getFirst().faults())
                .isEmpty();
        assertThat(byHand("email", "['b@c.org']")).hasSize(1);
    }

    @Test
    void staleCopy_isNeverReturned_andIsSweptByTheLookupThatMeetsIt() {
        putSchema("customers", CUSTOMERS);
        load(scope, "customers.csv", HEADER + "CUST001,foo@bar.com,US,active", LoadOptions.builder());
        TestCluster.cql()
                .execute(
                        "INSERT INTO " + KEYSPACE
                                + ".rows (collection, schema_name, index_name, index_value, row_id, data)"
                                + " VALUES (?, 'customers', 'email', ['old@bar.com'], 'CUST001', {'email': 'old@bar.com'}) USING TIMESTAMP 1",
                        unique);

        assertThat(rows(scope, "{ customers(where: {email: {eq: \"old@bar.com\"}}) { email } }"))
                .isEmpty();

        eventually().until(() -> byHand("email", "['old@bar.com']").isEmpty());
    }

    @Test
    void wideRowsWithBlankCells_loadAndScanOnDefaultSettings() {
        String header =
                IntStream.range(0, 40).mapToObj(column -> "blank_" + column).collect(joining(",", "id,note,mark,", ""));
        String note = "n".repeat(4096);
        LoadOptions.Builder keyed =
                LoadOptions.builder().key(List.of("id")).indexes(List.of(new IndexDefinition(List.of("mark"), false)));
        load("notes.csv", csv(header, 3000, id -> id + "," + note + ",m" + ",".repeat(40)), keyed);

        load("notes.csv", header + "\n7,,m" + ",".repeat(40));

        assertThat(column("{ notes(limit: 0) { note } }"))
                .hasSize(3000)
                .filteredOn(Objects::isNull)
                .hasSize(1);
        assertThat(column("{ notes(where: {note: {is_null: true}}) { id } }")).containsExactly(7);
        Table table = table(SCOPE.collection(), "notes");
        assertThat(ports.rows()
                        .get(table, List.of(RowIds.ofKey(List.of("7"))))
                        .getFirst()
                        .cells())
                .containsOnlyKeys("id", "mark");
    }

    @Test
    void searchWithANarrowFilter_fillsItsLimit() {
        load(
                "wood.csv",
                csv("name,depot", 5006, n -> n < 5000 ? "Oak Panel " + n + ",A" : "Oak Plank " + n + ",B"),
                LoadOptions.builder().indexes(List.of(new IndexDefinition(List.of("name"), true))));

        assertThat(
                        column(
                                "{ wood(where: {name: {matches: \"oak panel\"}, depot: {eq: \"B\"}}, limit: 5, min_score: 0) { depot } }"))
                .containsExactly("B", "B", "B", "B", "B");
    }

    @Test
    void valueThatMoreRowsHaveLeftThanCassandraReadsPast_isStillLookedUp() {
        putSchema(
                "jobs",
                "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'state'}], 'query-indexes': ['state']}");
        chestnut.write(scope, WriteRequest.of("jobs", List.of(Map.of("id", "z", "state", "new"))));
        PreparedStatement delete = TestCluster.cql()
                .prepare(
                        "DELETE FROM " + KEYSPACE
                                + ".rows WHERE collection = ? AND schema_name = 'jobs' AND index_name = 'state' AND index_value = ['new'] AND row_id = ?");
        for (List<Integer> ids : Iterables.partition(ContiguousSet.closed(0, 101_000), 10_000)) {
            BatchStatementBuilder batch = BatchStatement.builder(BatchType.UNLOGGED);
            ids.forEach(id -> batch.addStatement(delete.bind(unique, "j" + id)));
            TestCluster.cql().execute(batch.build());
        }
        Table table = table(unique, "jobs");
        IndexValue value = new IndexValue("state", List.of("new"));

        assertThat(ports.rows().count(table, value)).isOne();
        assertThat(ports.rows().held(table, List.of(value))).containsExactly(value);
    }

    @Test
    void valuesLongerThanAKeyMayBe_areIndexedAndToldApart() {
        String fields = "'fields': [{'name': 'id', 'primary_key': true}, {'name': 'note'}]";
        String stem = "色".repeat(70_000);
        putSchema("notes", "{" + fields + "}");
        write("notes", List.of(Map.of("id", "a", "note", stem + "a"), Map.of("id", "b", "note", stem + "b")));

        putSchema("notes", "{" + fields + ", 'query-indexes': ['note']}");
        catchUp();

        try (Stream<Row> rows = ports.rows()
                .lookup(table(SCOPE.collection(), "notes"), new IndexValue("note", List.of(stem + "b")), null)) {
            assertThat(rows.map(Row::id)).containsExactly("b");
        }
    }

    @Test
    void halfOfASurrogatePair_isHeldByNoRow_andMayStandInARejectedOne() {
        putSchema("customers", CUSTOMERS);
        load("customers.csv", HEADER + "c1,?,north,open");
        List<IndexValue> half = List.of(new IndexValue("email", List.of("\ud800")));

        chestnut.rejections().keep(SCOPE, "customers", List.of(new Rejections.Entry("\ud800", "It is not text.")));

        assertThat(ports.rows().held(table(SCOPE.collection(), "customers"), half))
                .isEmpty();
        assertThat(chestnut.status(TENANT).rejected()).hasSize(1);
    }

    @Test
    void rowLargerThanAMessage_isRefusedByName() {
        putSchema("notes", "{'fields': [{'name': 'id', 'primary_key': true}, {'name': 'note'}]}");

        assertThatThrownBy(() -> write("notes", List.of(Map.of("id", "huge", "note", "色".repeat(2_000_000)))))
                .hasMessageContaining("The row huge")
                .hasMessageContaining("5000000");
    }

    private List<Map<String, String>> byHand(String index, String value) {
        return TestCluster.cql()
                .execute(
                        "SELECT * FROM %s.rows WHERE collection = '%s' AND schema_name = 'customers' AND index_name = '%s' AND index_value = %s"
                                .formatted(KEYSPACE, unique, index, value))
                .map(row -> row.getMap("data", String.class, String.class))
                .all();
    }

    private List<String> partitions() {
        return TestCluster.cql()
                .execute("SELECT index_name FROM " + KEYSPACE + ".row_partitions WHERE collection = ?", unique)
                .map(row -> row.getString(0))
                .all();
    }

    @Test
    void aNewKeyspace_getsThreeReplicas_orOneOnEachNode() {
        int nodes = TestCluster.cql().getMetadata().getNodes().size();
        Integer chosen = Servers.shared().cassandra().replicationFactor();

        assertThat(TestCluster.cql()
                        .execute(
                                "SELECT replication FROM system_schema.keyspaces WHERE keyspace_name = 'chestnut_test'")
                        .one()
                        .getMap(0, String.class, String.class))
                .containsEntry("replication_factor", String.valueOf(chosen == null ? Math.min(3, nodes) : chosen));
    }

    @Test
    void aCatalogEntry_mayTakeEightMebibytes() {
        Catalog catalog = TestCluster.cassandra().catalog(unique);
        String largest = "é".repeat(4 << 20);

        assertThat(catalog.put("tenant/big", 0, largest)).isTrue();
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(() -> catalog.put("tenant/big", 1, largest + "x"))
                .withMessageContaining("8 MiB")
                .returns(ErrorCode.LIMIT_EXCEEDED, ChestnutException::code);
        assertThat(catalog.put("tenant/big", 1, "{}")).isTrue();
    }

    @Test
    void rejectedRows_neverOutgrowTheirCatalogEntry() {
        String longest = "栗".repeat(2000);
        for (int table = 0; table < 8; table++) {
            chestnut.rejections()
                    .keep(scope, "t" + table, Collections.nCopies(100, new Rejections.Entry(longest, longest)));
        }

        List<RejectedRows> rejected = chestnut.status(TENANT).rejected();
        assertThat(rejected).hasSize(8).allMatch(table -> table.count() == 100);
        assertThat(rejected.getLast().latest()).hasSize(100);
    }
}
