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

    private final PostgresServer server;
    private final Connection connection;

    private Postgres(PostgresServer server) throws SQLException {
        this.server = server;
        this.connection = server.connect();
    }

    public static Postgres start() throws IOException, SQLException {
        PostgresServer server = new PostgresServer(List.of("shared_buffers=512MB", "maintenance_work_mem=256MB"));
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
    private void load(List<String> values) throws SQLException {
        execute("CREATE EXTENSION IF NOT EXISTS pg_trgm; DROP TABLE IF EXISTS task; CREATE TABLE task (value text)");
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO task SELECT unnest(?)")) {
            insert.setArray(1, connection.createArrayOf("text", values.toArray()));
            insert.execute();
        }
        // Unlike GIN, this finds the nearest values however far they are.
        execute("CREATE INDEX ON task USING gist (value gist_trgm_ops(siglen = 256))");
        execute("VACUUM ANALYZE task");
    }

    public List<Outcome> answer(Task task) throws SQLException {
        load(task.values());
        List<Outcome> outcomes = new ArrayList<>();
        for (Question question : task.questions()) {
            outcomes.add(Outcome.of(question, nearest(question.text(), Outcome.depthFor(question))));
        }
        return outcomes;
    }

    private List<Map.Entry<String, Double>> nearest(String text, int limit) throws SQLException {
        try (PreparedStatement select = connection.prepareStatement(NEAREST)) {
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
