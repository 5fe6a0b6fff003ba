package dev.chestnut.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.ConsistencyLevel;
import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Row;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.Catalog;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A catalog that is changed by lightweight transactions.
 *
 * <p>A key's folder, which is all up to its last slash, is its partition. So changes in different folders don't
 * contend, and many keys of one folder go in one transaction. A partition of their own lists the folders.
 */
final class CassandraCatalog implements Catalog {
    /** Every real folder is empty or ends in a slash. */
    private static final String FOLDERS = "folders";

    private static final String LAST_CHARACTER = Character.toString(Character.MAX_CODE_POINT);
    private static final int KEYS_AT_ONCE = 100;
    private static final int MOST_ATTEMPTS = 20;

    /** An entry is one cell, and by default Cassandra takes no write of over 16 MiB. */
    private static final int MOST_BYTES = 8 << 20;

    private final Cql cql;
    private final String table;
    private final String namespace;

    /** Catalogs share one table, where the column {@code shelf} holds the namespace. */
    CassandraCatalog(Cql cql, String keyspace, String namespace) {
        this.cql = cql;
        this.table = Cql.table(keyspace, "catalog");
        this.namespace = namespace;
    }

    @Override
    public @Nullable Entry get(String key) {
        Row row = cql.run(select(key)).one();
        return row == null ? null : new Entry(row.getLong(0), Pages.text(row, 1));
    }

    @Override
    public List<String> keys(String prefix) {
        Set<String> folders = new HashSet<>(keysIn(FOLDERS, prefix));
        folders.add(folderOf(prefix));
        return folders.stream()
                .flatMap(folder -> keysIn(folder, prefix).stream())
                .sorted(Values::compareText)
                .toList();
    }

    @Override
    public boolean put(String key, long expectedVersion, String value) {
        checkSize(key, value);
        UUID writer = UUID.randomUUID();
        if (expectedVersion == 0) {
            list(folderOf(key));
        }
        BoundStatement change = expectedVersion == 0
                ? insert(key, value, writer)
                : cql.bind(
                        "UPDATE " + table + " SET version = ?, value = ?, writer = ?"
                                + " WHERE shelf = ? AND folder = ? AND key = ? IF version = ?",
                        expectedVersion + 1,
                        value,
                        writer,
                        namespace,
                        folderOf(key),
                        key,
                        expectedVersion);
        boolean inDoubt = false;
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Optional<Boolean> applied = cql.attempt(change).map(AsyncResultSet::wasApplied);
            inDoubt |= applied.isEmpty();
            if (applied.orElse(false) || !inDoubt) {
                return applied.orElseThrow();
            }
            // A serial read finishes any transaction that is under way, and so shows whose it was.
            Row row = cql.run(select(key).setConsistencyLevel(ConsistencyLevel.LOCAL_SERIAL))
                    .one();
            long version = row == null ? 0 : row.getLong(0);
            if (version > expectedVersion + 1) {
                break;
            }
            if (version != expectedVersion) {
                return row != null && writer.equals(row.getUuid(2));
            }
        }
        throw uncertain();
    }

    /** An entry that is already too large may still shrink, or nothing could be deleted from it. */
    private void checkSize(String key, String value) {
        int bytes = value.getBytes(UTF_8).length;
        if (bytes <= MOST_BYTES) {
            return;
        }
        Entry stored = get(key);
        if (stored == null || bytes > stored.value().getBytes(UTF_8).length) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "On a cluster, a tenant's schemas and tables may take %s MiB of the catalog, and so may its config. \"%s\" would take more. Delete some, or use another tenant."
                            .formatted(MOST_BYTES >> 20, key));
        }
    }

    @Override
    public Map<String, String> putAbsent(Map<String, String> entries) {
        Map<String, String> stored = new HashMap<>();
        entries.keySet().stream()
                .collect(groupingBy(CassandraCatalog::folderOf))
                .forEach((folder, keys) -> {
                    for (List<String> some : Lists.partition(keys, KEYS_AT_ONCE)) {
                        stored.putAll(putAbsent(folder, Maps.toMap(some, key -> requireNonNull(entries.get(key)))));
                    }
                });
        return stored;
    }

    private Map<String, String> putAbsent(String folder, Map<String, String> entries) {
        ConsistencyLevel consistency = ConsistencyLevel.LOCAL_QUORUM;
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Map<String, String> stored = new HashMap<>();
            cql.run(cql.bind(
                                    "SELECT key, value FROM " + table + " WHERE shelf = ? AND folder = ? AND key IN ?",
                                    namespace,
                                    folder,
                                    List.copyOf(entries.keySet()))
                            .setConsistencyLevel(consistency))
                    .currentPage()
                    .forEach(row -> stored.put(Pages.text(row, 0), Pages.text(row, 1)));
            List<BatchableStatement<?>> inserts = new ArrayList<>();
            entries.forEach((key, value) -> {
                if (stored.putIfAbsent(key, value) == null) {
                    inserts.add(insert(key, value, UUID.randomUUID()));
                }
            });
            if (inserts.isEmpty()) {
                return stored;
            }
            list(folder);
            if (wasApplied(inserts)) {
                return stored;
            }
            consistency = ConsistencyLevel.LOCAL_SERIAL;
        }
        throw uncertain();
    }

    @Override
    public void removeAll(String prefix) {
        List<String> whole = keysIn(FOLDERS, prefix);
        whole.forEach(folder -> remove(folder, prefix));
        if (!prefix.equals(folderOf(prefix)) || prefix.isEmpty()) {
            remove(folderOf(prefix), prefix);
        }
        whole.forEach(folder -> cql.run(
                "DELETE FROM " + table + " WHERE shelf = ? AND folder = ? AND key = ?", namespace, FOLDERS, folder));
    }

    /** The second statement always holds. It makes the removal a transaction, which is ordered among the others. */
    private void remove(String folder, String prefix) {
        String where = "DELETE FROM " + table + " WHERE shelf = ? AND folder = ? AND ";
        List<BatchableStatement<?>> removal = List.of(
                cql.bind(where + "key >= ? AND key < ?", namespace, folder, prefix, prefix + LAST_CHARACTER),
                cql.bind(where + "key = ? IF version = null", namespace, folder, LAST_CHARACTER));
        if (IntStream.range(0, MOST_ATTEMPTS).noneMatch(attempt -> wasApplied(removal))) {
            throw uncertain();
        }
    }

    private boolean wasApplied(List<BatchableStatement<?>> transaction) {
        return cql.attempt(BatchStatement.newInstance(BatchType.UNLOGGED, transaction))
                .map(AsyncResultSet::wasApplied)
                .orElse(false);
    }

    private BoundStatement select(String key) {
        return cql.bind(
                "SELECT version, value, writer FROM " + table + " WHERE shelf = ? AND folder = ? AND key = ?",
                namespace,
                folderOf(key),
                key);
    }

    private BoundStatement insert(String key, String value, UUID writer) {
        return cql.bind(
                "INSERT INTO " + table + " (shelf, folder, key, version, value, writer)"
                        + " VALUES (?, ?, ?, 1, ?, ?) IF NOT EXISTS",
                namespace,
                folderOf(key),
                key,
                value,
                writer);
    }

    private void list(String folder) {
        cql.run("INSERT INTO " + table + " (shelf, folder, key) VALUES (?, ?, ?)", namespace, FOLDERS, folder);
    }

    private List<String> keysIn(String folder, String prefix) {
        return cql
                .list(
                        "SELECT key FROM " + table + " WHERE shelf = ? AND folder = ? AND key >= ? AND key < ?",
                        namespace,
                        folder,
                        prefix,
                        prefix + LAST_CHARACTER)
                .stream()
                .map(row -> Pages.text(row, 0))
                .toList();
    }

    private static String folderOf(String key) {
        return key.substring(0, key.lastIndexOf('/') + 1);
    }

    private static ChestnutException uncertain() {
        return new ChestnutException(
                ErrorCode.UNAVAILABLE,
                "Cassandra did not confirm a change to the catalog, which may or may not have been made. Look at \"chestnut status\" before trying again.");
    }
}
