package dev.chestnut.bench.peers;

import com.google.common.collect.Lists;
import dev.chestnut.bench.peers.Shops.Query;
import dev.chestnut.bench.score.PostgresServer;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.postgresql.PGConnection;

/** The table in a PostgreSQL server of our own, tuned for this work but with {@code fsync} on. */
final class PostgresTable implements AutoCloseable {
    /** pg_trgm's own. A value that is less similar to the query is not found at all. */
    static final double DEFAULT_THRESHOLD = 0.3;

    private static final int CORES = Runtime.getRuntime().availableProcessors();

    /** The process that leads an index's build works on it too. */
    private static final int WORKERS = CORES - 1;

    private static final List<String> SETTINGS = List.of(
            "shared_buffers=1GB",
            "maintenance_work_mem=1GB",
            "work_mem=64MB",
            "max_parallel_maintenance_workers=" + WORKERS,
            // A parallel build's memory would otherwise come from /dev/shm, which is small in a container.
            "min_dynamic_shared_memory=1200MB",
            // With no replica, a new table is synced at commit and not written to the log as well.
            "wal_level=minimal",
            "max_wal_senders=0",
            "max_wal_size=4GB",
            "autovacuum=off",
            "jit=off",
            // The planner takes % for cheap, and would scan a small table.
            "enable_seqscan=off");

    private static final String SEARCH =
            "SELECT * FROM shops WHERE name % ? ORDER BY name <-> ? LIMIT " + Searches.LIMIT;
    private static final String MATCH = """
            SELECT coalesce(best.name, '') FROM unnest(?) WITH ORDINALITY AS input (query, place)
            LEFT JOIN LATERAL (SELECT * FROM shops WHERE name % query ORDER BY name <-> query LIMIT 1) AS best ON true
            ORDER BY place""";

    private final Path folder;
    private final PostgresServer server;
    private final Connection connection;

    PostgresTable(Workplace workplace) throws IOException, SQLException {
        folder = workplace.newFolder("postgres");
        server = new PostgresServer(SETTINGS);
        try {
            connection = server.connect();
            execute("CREATE EXTENSION pg_trgm");
        } catch (SQLException e) {
            server.close();
            throw e;
        }
    }

    /** Indexes are built after the rows are in, which is the faster way. */
    Loaded load(Shops shops) throws IOException, SQLException {
        Path file = shops.write(folder.resolve("table.csv"));
        long start = System.nanoTime();
        execute("BEGIN; CREATE TABLE shops (id integer, name text, city text, zip integer, sales numeric)");
        copy("COPY shops FROM STDIN (FORMAT csv, HEADER, FREEZE)", file);
        execute("""
                ALTER TABLE shops ADD PRIMARY KEY (id);
                CREATE INDEX ON shops (city);
                CREATE INDEX ON shops (zip);
                CREATE INDEX ON shops USING gin (name gin_trgm_ops);
                ANALYZE shops;
                COMMIT""");
        return settle(start, "shops");
    }

    /** @param file ids and vectors, in the binary format of COPY */
    Loaded loadVectors(Path file) throws IOException, SQLException {
        execute("CREATE EXTENSION vector");
        long start = System.nanoTime();
        execute("""
                BEGIN;
                CREATE TABLE vectors (id integer, embedding vector(384)) WITH (parallel_workers = %s)""".formatted(WORKERS));
        copy("COPY vectors FROM STDIN (FORMAT binary, FREEZE)", file);
        // For vectors of length 1, the inner product is the cosine, and cheaper.
        execute("CREATE INDEX ON vectors USING hnsw (embedding vector_ip_ops); COMMIT");
        return settle(start, "vectors");
    }

    Searches.Searcher searcher(double threshold) throws SQLException {
        execute("SET pg_trgm.similarity_threshold = " + threshold);
        return text -> {
            try (PreparedStatement search = connection.prepareStatement(SEARCH)) {
                search.setString(1, text);
                search.setString(2, text);
                try (ResultSet rows = search.executeQuery()) {
                    return rows.next() ? rows.getString("name") : "";
                }
            }
        };
    }

    /** One join would use one core, so each core gets a share of the list. */
    Matches match(List<Query> queries, double threshold) {
        long start = System.nanoTime();
        try (ExecutorService threads = Executors.newFixedThreadPool(CORES)) {
            List<CompletableFuture<List<String>>> shares =
                    Lists.partition(queries, Math.ceilDiv(queries.size(), CORES)).stream()
                            .map(share -> CompletableFuture.supplyAsync(() -> join(share, threshold), threads))
                            .toList();
            List<String> best =
                    shares.stream().flatMap(share -> share.join().stream()).toList();
            return new Matches(queries, best, (System.nanoTime() - start) / 1e9);
        }
    }

    private List<String> join(List<Query> queries, double threshold) {
        try (Connection own = server.connect();
                Statement setting = own.createStatement();
                PreparedStatement match = own.prepareStatement(MATCH)) {
            setting.execute("SET pg_trgm.similarity_threshold = " + threshold);
            match.setArray(
                    1,
                    own.createArrayOf("text", queries.stream().map(Query::text).toArray()));
            List<String> best = new ArrayList<>();
            try (ResultSet rows = match.executeQuery()) {
                while (rows.next()) {
                    best.add(rows.getString(1));
                }
            }
            return best;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Stops the clock, and then does what PostgreSQL would otherwise do while something else is timed. */
    private Loaded settle(long start, String table) throws SQLException {
        double seconds = (System.nanoTime() - start) / 1e9;
        execute("VACUUM " + table);
        execute("CHECKPOINT");
        try (Statement statement = connection.createStatement();
                ResultSet size = statement.executeQuery("SELECT pg_total_relation_size('" + table + "')")) {
            size.next();
            return new Loaded(seconds, 0, size.getLong(1));
        }
    }

    private void copy(String sql, Path file) throws IOException, SQLException {
        try (InputStream in = Files.newInputStream(file)) {
            connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql, in);
        }
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws IOException, SQLException {
        try (server) {
            connection.close();
        }
    }
}
