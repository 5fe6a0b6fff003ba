package dev.chestnut.bench.score;

import dev.chestnut.bench.tasks.Outcome;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Task.Question;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One table of values in a real PostgreSQL, searched with pg_trgm. */
public final class Postgres implements AutoCloseable {
    private static final String NEAREST = "SELECT value, 1 - (value <-> ?) FROM task ORDER BY value <-> ? LIMIT ?";
    private static final String SIMILAR = "SELECT value, 1 FROM task WHERE value % ? ORDER BY value <-> ? LIMIT ?";

    private final PostgresServer server;
    private final Connection connection;

    public enum Index {
        /** Finds the nearest values however far they are. */
        GIST("gist (value gist_trgm_ops(siglen = 256))"),
        /** Faster on a large table, but finds only values that are similar. */
        GIN("gin (value gin_trgm_ops)");

        private final String definition;

        Index(String definition) {
            this.definition = definition;
        }
    }

    private Postgres(PostgresServer server) throws SQLException {
        this.server = server;
        this.connection = server.connect();
    }

    public static Postgres start() throws IOException, SQLException {
        PostgresServer server = new PostgresServer();
        try {
            return new Postgres(server);
        } catch (SQLException e) {
            server.close();
            throw e;
        }
    }

    public String name() throws SQLException {
        return "PostgreSQL " + connection.getMetaData().getDatabaseMajorVersion() + " pg_trgm";
    }

    /** Replaces the table. */
    public void load(List<String> values, Index index) throws SQLException {
        execute("CREATE EXTENSION IF NOT EXISTS pg_trgm; DROP TABLE IF EXISTS task; CREATE TABLE task (value text)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO task SELECT unnest(?)")) {
            insert.setArray(1, connection.createArrayOf("text", values.toArray()));
            insert.execute();
        }
        execute("CREATE INDEX ON task USING " + index.definition);
        execute("VACUUM ANALYZE task");
    }

    public List<Outcome> answer(Task task) throws SQLException {
        load(task.values(), Index.GIST);
        List<Outcome> outcomes = new ArrayList<>();
        for (Question question : task.questions()) {
            outcomes.add(Outcome.of(question, select(NEAREST, question.text(), Outcome.depthFor(question))));
        }
        return outcomes;
    }

    /** The best values that pass pg_trgm's default threshold. */
    public List<String> similar(String text) throws SQLException {
        return select(SIMILAR, text, Outcome.DEPTH).stream()
                .map(Map.Entry::getKey)
                .toList();
    }

    private List<Map.Entry<String, Double>> select(String sql, String text, int limit) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(sql)) {
            select.setString(1, text);
            select.setString(2, text);
            select.setInt(3, limit);
            List<Map.Entry<String, Double>> found = new ArrayList<>();
            try (ResultSet rows = select.executeQuery()) {
                while (rows.next()) {
                    found.add(Map.entry(rows.getString(1), rows.getDouble(2)));
                }
            }
            return found;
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
