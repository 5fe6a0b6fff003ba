package dev.chestnut.databases;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.formats.read.ReadMessages;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the table that a user means in a database's catalog, so that no name of theirs goes into SQL. */
final class Tables {
    private static final String[] KINDS = {"TABLE", "PARTITIONED TABLE", "FOREIGN TABLE", "VIEW", "MATERIALIZED VIEW"};

    private Tables() {}

    /** {@code sql} is its name in quotes, and {@code key} the columns of its primary key. */
    record Table(String name, String qualifiedName, String sql, List<String> key) {}

    /** @param isNear whether it is in the schema that names refer to by default */
    private record Entry(@Nullable String schema, String name, boolean isView, boolean isNear) {
        String qualified() {
            return schema == null ? name : schema + "." + name;
        }

        String shown() {
            return isNear ? name : qualified();
        }
    }

    static Table find(Connection connection, Address address, @Nullable String wanted) throws SQLException {
        DatabaseMetaData catalog = connection.getMetaData();
        String database = connection.getCatalog();
        if (database == null && address.dialect() == Dialect.MYSQL) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "End the URL " + address + " with a database's name.");
        }
        String near = connection.getSchema();
        List<Entry> entries = new ArrayList<>();
        try (ResultSet tables = catalog.getTables(database, null, "%", KINDS)) {
            while (tables.next()) {
                String schema = tables.getString("TABLE_SCHEM");
                entries.add(new Entry(
                        schema,
                        tables.getString("TABLE_NAME"),
                        tables.getString("TABLE_TYPE").contains("VIEW"),
                        schema == null || schema.equals(near)));
            }
        }
        Entry entry = wanted == null ? only(entries, address) : named(entries, address, wanted);
        Map<Integer, String> key = new TreeMap<>();
        try (ResultSet columns = catalog.getPrimaryKeys(database, entry.schema(), entry.name())) {
            while (columns.next()) {
                key.put(columns.getInt("KEY_SEQ"), columns.getString("COLUMN_NAME"));
            }
        }
        String quote = catalog.getIdentifierQuoteString();
        String sql = Stream.concat(Stream.ofNullable(entry.schema()), Stream.of(entry.name()))
                .map(part -> quote + part.replace(quote, quote + quote) + quote)
                .collect(Collectors.joining("."));
        return new Table(entry.name(), entry.qualified(), sql, List.copyOf(key.values()));
    }

    private static Entry only(List<Entry> entries, Address address) {
        List<Entry> tables = entries.stream().filter(entry -> !entry.isView()).toList();
        if (tables.size() == 1) {
            return tables.getFirst();
        }
        throw new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                entries.isEmpty()
                        ? address + " has no tables."
                        : address + " has " + ReadMessages.quoteSome(shown(entries)) + ". Choose one with "
                                + Option.TABLE + ", or give " + Option.QUERY + ".");
    }

    private static Entry named(List<Entry> entries, Address address, String wanted) {
        return Stream.<Predicate<Entry>>of(
                        entry -> entry.shown().equals(wanted),
                        entry -> entry.qualified().equals(wanted),
                        entry -> entry.shown().equalsIgnoreCase(wanted)
                                || entry.qualified().equalsIgnoreCase(wanted),
                        entry -> entry.name().equalsIgnoreCase(wanted))
                .map(test -> entries.stream().filter(test).toList())
                .filter(found -> found.size() == 1)
                .map(List::getFirst)
                .findFirst()
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        address + " has no table " + ReadMessages.quote(wanted) + ". "
                                + Suggestions.offer(wanted, shown(entries))));
    }

    private static List<String> shown(List<Entry> entries) {
        return entries.stream().map(Entry::shown).toList();
    }
}
