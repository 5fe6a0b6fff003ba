package dev.chestnut.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.datastax.oss.driver.api.core.cql.SimpleStatement;
import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.chestnut.cluster.coordination.TicketStore;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** Makes keyspaces and their tables. */
final class Ddl {
    static final int LONGEST_NAME = 48;

    /** The fewest with which a quorum outlives the loss of a node. */
    private static final int USUAL_REPLICAS = 3;

    /** The tables of the keyspace that holds the catalog. */
    static final List<Definition> SHARED = List.of(
            new Definition(
                    "catalog",
                    "shelf text, folder text, key text, version bigint, value text, writer uuid,"
                            + " PRIMARY KEY ((shelf, folder), key)"),
            new Definition(
                    "generations",
                    "table_uid bigint, generation int, index_name text, spread text, tenant_keyspace text STATIC,"
                            + " buckets int STATIC, highest bigint STATIC, counted bigint STATIC,"
                            + " PRIMARY KEY ((table_uid, generation), index_name)"),
            new Definition("changes", "subject text PRIMARY KEY, changes counter"),
            new Definition("marks", "subject text PRIMARY KEY, mark bigint"),
            new Definition(
                    "tickets",
                    "table_uid bigint, stage text, issued bigint, nonce bigint, owed boolean, size int, flow text,"
                            + " sender bigint, finished int, failure text, parked boolean,"
                            + " PRIMARY KEY ((table_uid), stage, issued, nonce)",
                    " AND gc_grace_seconds = " + TicketStore.KEPT_AFTER_CLOSE.toSeconds()),
            new Definition("locks", "name text PRIMARY KEY, holder uuid"),
            // A row that a missed delete brings back expires within seconds, so no tombstone need be kept.
            new Definition(
                    "presence",
                    "subject text, holder uuid, value bigint, PRIMARY KEY ((subject), holder)",
                    " AND gc_grace_seconds = 0"));

    /** The tables of a tenant's keyspace. The first two are TrustGraph's. */
    static final List<Definition> TENANT = List.of(
            new Definition(
                    "rows",
                    "collection text, schema_name text, index_name text, index_value frozen<list<text>>, row_id text,"
                            + " data map<text, text>, source text,"
                            + " PRIMARY KEY ((collection, schema_name, index_name), index_value, row_id)"),
            new Definition(
                    "row_partitions",
                    "collection text, schema_name text, index_name text,"
                            + " PRIMARY KEY ((collection), schema_name, index_name)"),
            new Definition(
                    "rows_by_id",
                    "table_uid bigint, generation int, bucket int, row_id text, present boolean,"
                            + " data frozen<map<text, text>>, source text,"
                            + " PRIMARY KEY ((table_uid, generation, bucket), row_id)"));

    private final Cql cql;
    private final CassandraSettings settings;

    record Definition(String name, String columns, String options) {
        Definition(String name, String columns) {
            this(name, columns, "");
        }
    }

    Ddl(Cql cql, CassandraSettings settings) {
        this.cql = cql;
        this.settings = settings;
    }

    /** The names of the columns of each of a keyspace's tables. */
    SetMultimap<String, String> columns(String keyspace) {
        SetMultimap<String, String> columns = HashMultimap.create();
        cql.list("SELECT table_name, column_name FROM system_schema.columns WHERE keyspace_name = ?", keyspace)
                .forEach(row -> columns.put(Pages.text(row, 0), Pages.text(row, 1)));
        return columns;
    }

    /** Makes what is missing. Where nothing is, it needs no right to create. */
    void ensure(String keyspace, List<Definition> tables) {
        Set<String> existing = columns(keyspace).keySet();
        if (existing.isEmpty()
                && cql.one("SELECT keyspace_name FROM system_schema.keyspaces WHERE keyspace_name = ?", keyspace)
                        == null) {
            run("CREATE KEYSPACE IF NOT EXISTS \"%s\" WITH replication = %s".formatted(keyspace, replication()));
        }
        for (Definition table : tables) {
            if (!existing.contains(table.name())) {
                // Two nodes that create a table at once would each give it an id of their own, and never agree.
                String name = Cql.table(keyspace, table.name());
                run("CREATE TABLE IF NOT EXISTS %s (%s) WITH ID = %s%s"
                        .formatted(
                                name, table.columns(), UUID.nameUUIDFromBytes(name.getBytes(UTF_8)), table.options()));
            }
        }
    }

    private String replication() {
        String datacenter = settings.datacenter();
        return datacenter == null
                ? "{'class': 'SimpleStrategy', 'replication_factor': %s}".formatted(replicas())
                : "{'class': 'NetworkTopologyStrategy', '%s': %s}".formatted(datacenter.replace("'", "''"), replicas());
    }

    private int replicas() {
        Integer chosen = settings.replicationFactor();
        return chosen != null ? chosen : Math.clamp(cql.nodes(settings.datacenter()), 1, USUAL_REPLICAS);
    }

    private void run(String statement) {
        cql.run(SimpleStatement.newInstance(statement));
    }
}
