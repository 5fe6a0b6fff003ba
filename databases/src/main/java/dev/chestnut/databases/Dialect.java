package dev.chestnut.databases;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import org.postgresql.core.BaseConnection;

/** How each kind of database is opened so that nothing can be changed in it, and so that its times come in UTC. */
enum Dialect {
    SQLITE,
    POSTGRESQL,
    MYSQL;

    private static final int ROWS_PER_FETCH = 500;

    String passwordVariable() {
        return this == POSTGRESQL ? "PGPASSWORD" : "MYSQL_PWD";
    }

    Connection connect(Address address) throws SQLException {
        Connection connection = switch (this) {
            // The flags that open it for reading only, and by its URI.
            case SQLITE -> open(address, Map.of("open_mode", "65", "busy_timeout", "10000"));
            case POSTGRESQL ->
                open(
                        address,
                        Map.of(
                                "ApplicationName",
                                "chestnut",
                                "binaryTransfer",
                                "false",
                                "preferQueryMode",
                                "extended"));
            case MYSQL -> openMySql(address);
        };
        try (Statement statement = connection.createStatement()) {
            for (String setting : settings()) {
                statement.execute(setting);
            }
            connection.setAutoCommit(false);
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    /** Runs a query that is one statement. Of several, an earlier one could end the read-only transaction. */
    ResultSet query(Connection connection, String sql) throws SQLException {
        if (this == POSTGRESQL
                && connection
                                .unwrap(BaseConnection.class)
                                .createQuery(sql, true, false)
                                .query
                                .getSubqueries()
                        != null) {
            throw new SQLException("the query has several statements. Give only one");
        }
        if (this == MYSQL) {
            // Only a prepared statement's rows come in binary. As text, a FLOAT is cut to six digits.
            PreparedStatement prepared = connection.prepareStatement(sql);
            prepared.setFetchSize(ROWS_PER_FETCH);
            return prepared.executeQuery();
        }
        Statement statement = connection.createStatement();
        statement.setFetchSize(ROWS_PER_FETCH);
        return statement.executeQuery(sql);
    }

    private List<String> settings() {
        return switch (this) {
            case SQLITE -> List.of("PRAGMA query_only = true");
            case POSTGRESQL ->
                List.of(
                        "SET SESSION CHARACTERISTICS AS TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY",
                        "SET TIME ZONE 'UTC'",
                        "SET IntervalStyle = iso_8601",
                        // A scan that joins another midway would give a table without a key in a new order.
                        "SET synchronize_seqscans = off");
            case MYSQL -> List.of("SET SESSION TRANSACTION READ ONLY", "SET time_zone = '+00:00'");
        };
    }

    /** With TLS if the server has it and the URL doesn't say, as MySQL's own client does. Its passwords may need that. */
    private static Connection openMySql(Address address) throws SQLException {
        Map<String, String> fixed = new HashMap<>(Map.of(
                "allowLocalInfile",
                "false",
                "allowMultiQueries",
                "false",
                "useServerPrepStmts",
                "true",
                "yearIsDateType",
                "false"));
        Map<String, String> given = address.parameters();
        String mode = given.getOrDefault("sslMode", given.getOrDefault("ssl-mode", "preferred"))
                .toLowerCase(Locale.ROOT);
        if (given.keySet().stream().anyMatch("useSsl"::equalsIgnoreCase)) {
            return open(address, fixed);
        }
        try {
            fixed.put("sslMode", mode.equals("preferred") ? "trust" : mode);
            return open(address, fixed);
        } catch (SQLException e) {
            if (!mode.equals("preferred") || !Objects.toString(e.getMessage()).contains("ssl not enabled")) {
                throw e;
            }
            fixed.put("sslMode", "disable");
            return open(address, fixed);
        }
    }

    private static Connection open(Address address, Map<String, String> fixed) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(address.parameters());
        properties.putAll(fixed);
        return DriverManager.getConnection(address.url(), properties);
    }
}
