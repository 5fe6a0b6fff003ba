package dev.chestnut.cluster.cassandra;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Iterators;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.cluster.cassandra.RowCopies.Copy;
import dev.chestnut.cluster.cassandra.RowCopies.Place;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.write.RowDigest;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Takes over the rows that TrustGraph wrote, where they are. Each gets a head from its newest copy, and its copies move
 * to where Chestnut files them. Every step keeps TrustGraph's timestamps, so it can be repeated, and overwrites nothing
 * newer.
 */
final class TrustGraphMigration {
    private static final int COPIES_AT_ONCE = 1024;
    private static final int UNFIT_REPORTED = 1000;

    private final Cql cql;
    private final Keyspaces keyspaces;
    private final Catalog names;

    TrustGraphMigration(Cql cql, Keyspaces keyspaces, Catalog names) {
        this.cql = cql;
        this.keyspaces = keyspaces;
        this.names = names;
    }

    /** The collections that list partitions of a schema which Chestnut has not claimed. */
    List<String> collections(String tenant, String schema) {
        return keyspaces.withRows(tenant).stream()
                .flatMap(keyspace -> cql
                        .list(
                                "SELECT collection FROM " + Cql.table(keyspace, "row_partitions")
                                        + " WHERE schema_name = ? ALLOW FILTERING",
                                schema)
                        .stream()
                        .map(row -> Pages.text(row, 0))
                        .distinct()
                        .filter(collection -> names.get(claim(keyspace, collection, schema)) == null))
                .sorted()
                .toList();
    }

    /** Claims a table's partitions, unless they hold TrustGraph's rows, which a later drop would take with it. */
    void claimUnused(GenerationLayout generation) {
        TableId id = generation.table();
        // Read in this order, since another process claims first and lists its partitions after.
        boolean used = !new RowCopies(cql, new GenerationLayout(id, 0, generation.keyspace(), 1))
                .listed()
                .isEmpty();
        if (names.get(claim(generation)) != null) {
            return;
        }
        if (used) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "The collection \"%s\" already holds rows of \"%s\" that TrustGraph wrote. Take them over first, by giving their schema to \"chestnut schema put\"."
                            .formatted(id.collection(), id.schema()));
        }
        names.putAbsent(Map.of(claim(generation), ""));
    }

    /**
     * Takes over a table's rows, and returns the first of those without a key. {@code writer} prepares the write of
     * some heads.
     */
    List<Row> takeOver(Table table, GenerationLayout generation, Function<List<RowHead>, GenerationWriter> writer) {
        RowCopies copies = new RowCopies(cql, generation);
        Set<String> indexed = table.indexes().stream()
                .flatMap(index -> generation.partitions(index.storage()).stream())
                .collect(toSet());
        Set<Row> unfit = new LinkedHashSet<>();
        for (String partition : copies.listed()) {
            for (Iterator<List<Copy>> pages = Iterators.partition(copies.scan(partition), COPIES_AT_ONCE);
                    pages.hasNext(); ) {
                Map<Copy, RowHead> read = new LinkedHashMap<>();
                for (Copy copy : pages.next()) {
                    if (!RowIds.isMarked(copy.place().rowId())) {
                        RowHead head = headOf(table, copy);
                        if (head != null) {
                            read.put(copy, head);
                        } else if (unfit.size() < UNFIT_REPORTED) {
                            unfit.add(copy.row());
                        }
                    }
                }
                if (!read.isEmpty()) {
                    adopt(generation, read, writer.apply(List.copyOf(read.values())), indexed.contains(partition));
                }
            }
        }
        names.putAbsent(Map.of(claim(generation), ""));
        return List.copyOf(unfit);
    }

    /** Leaves the copies of an index that the schema lacks as they are. */
    private void adopt(GenerationLayout generation, Map<Copy, RowHead> read, GenerationWriter writer, boolean indexed) {
        Map<String, RowHead> newest = new HashMap<>(new RowHeads(cql, generation)
                .get(read.values().stream().map(RowHead::id).toList()));
        Map<String, RowHead> changed = new HashMap<>();
        for (RowHead head : read.values()) {
            RowHead known = newest.get(head.id());
            if (known == null || known.version() < head.version()) {
                newest.put(head.id(), head);
                changed.put(head.id(), head);
            }
        }
        writer.write(changed.values());
        Map<Place, Long> misplaced = new HashMap<>();
        read.forEach((copy, head) -> {
            List<Copy> due = writer.copiesOf(requireNonNull(newest.get(head.id())));
            if (indexed && due.stream().noneMatch(each -> each.place().equals(copy.place()))) {
                misplaced.put(copy.place(), copy.timestamp());
            }
        });
        new RowCopies(cql, generation).delete(misplaced);
    }

    /** Null if the row has no usable key. Without a key, equal rows are one, as TrustGraph can't tell them apart. */
    private static @Nullable RowHead headOf(Table table, Copy copy) {
        Map<String, String> cells = new HashMap<>(copy.row().cells());
        for (Column column : table.columns()) {
            // TrustGraph's loader sends empty text for null.
            cells.computeIfPresent(
                    column.storage(),
                    (name, text) -> column.type() != FieldType.STRING && text.isBlank() ? null : Values.nfc(text));
        }
        String id;
        if (table.key().isEmpty()) {
            List<String> fields = List.copyOf(cells.keySet());
            RowDigest digest = new RowDigest(fields);
            digest.add(fields.stream().map(cells::get).toArray(String[]::new));
            id = RowIds.ofPosition(0, digest.finish(), 1);
        } else {
            id = RowIds.ofKey(table.key(), cells);
        }
        return id == null || id.length() > Index.MAX_LENGTH
                ? null
                : new RowHead(id, new Row(id, cells, copy.row().source()), copy.timestamp());
    }

    private static String claim(GenerationLayout generation) {
        return claim(
                generation.keyspace(),
                generation.table().collection(),
                generation.table().schema());
    }

    private static String claim(String keyspace, String collection, String schema) {
        return "claimed/%s/%s,%s"
                .formatted(keyspace, URLEncoder.encode(collection, UTF_8), URLEncoder.encode(schema, UTF_8));
    }
}
