package dev.chestnut.cluster.cassandra;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.coordination.SharedState;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.core.spi.Catalog;
import java.util.Map;

/** One connection to Cassandra, and all that is kept there. */
public final class Cassandra implements AutoCloseable {
    private static final String FORMAT = "1";

    private final Cql cql;
    private final String keyspace;
    private final SharedState shared;
    private final CassandraRowStore rows;

    private Cassandra(Cql cql, CassandraSettings settings) {
        this.cql = cql;
        this.keyspace = settings.keyspace();
        Ddl ddl = new Ddl(cql, settings);
        ddl.ensure(keyspace, Ddl.SHARED);
        Catalog names = catalog("cassandra");
        checkFormat(names);
        this.shared = SharedState.open(cql, keyspace);
        this.rows = new CassandraRowStore(
                cql,
                new Keyspaces(ddl, names, settings),
                new GenerationLayouts(cql, keyspace, shared.counters()),
                names);
    }

    /** Connects, and makes the catalog's keyspace if this is the first time. */
    public static Cassandra open(CassandraSettings settings) {
        if (!settings.keyspace().matches("\\w{1," + Ddl.LONGEST_NAME + "}")) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" can't name a keyspace. Use up to %s letters, digits and underscores."
                            .formatted(settings.keyspace(), Ddl.LONGEST_NAME));
        }
        Cql cql = new Cql(Sessions.open(settings));
        try {
            return new Cassandra(cql, settings);
        } catch (RuntimeException e) {
            cql.close();
            throw e;
        }
    }

    private static void checkFormat(Catalog names) {
        String format = names.putAbsent(Map.of("format", FORMAT)).get("format");
        if (!FORMAT.equals(format)) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "The cluster's data is in format %s, and this Chestnut knows format %s. Use a newer Chestnut."
                            .formatted(format, FORMAT));
        }
    }

    /** A catalog whose keys are apart from those of other namespaces. */
    public Catalog catalog(String namespace) {
        return new CassandraCatalog(cql, keyspace, namespace);
    }

    public boolean isConnected() {
        return cql.isConnected();
    }

    public CassandraRowStore rows() {
        return rows;
    }

    public SharedState shared() {
        return shared;
    }

    @Override
    public void close() {
        try (cql) {
            shared.locks().close();
            shared.presence().close();
        }
    }
}
