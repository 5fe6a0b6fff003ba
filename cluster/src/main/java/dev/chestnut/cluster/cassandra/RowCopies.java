package dev.chestnut.cluster.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.ProtocolVersion;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.data.TupleValue;
import com.datastax.oss.driver.api.core.type.ListType;
import com.datastax.oss.driver.api.core.type.TupleType;
import com.datastax.oss.driver.api.core.type.codec.TypeCodec;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.google.common.base.Strings;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.chestnut.cluster.cql.Batches;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.table.Row;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One generation's part of the specification's tables: {@code rows}, with a copy of a row for each index, and its list. */
record RowCopies(Cql cql, GenerationLayout generation) {
    static final TypeCodec<Map<String, String>> CELLS = TypeCodecs.mapOf(TypeCodecs.TEXT, TypeCodecs.TEXT);
    static final TypeCodec<List<String>> PARTS = TypeCodecs.listOf(TypeCodecs.TEXT);

    /**
     * Copies are sorted by value, because a batch of neighbouring keys changes few nodes of the tree that holds a
     * partition in Cassandra's memory.
     */
    private static final Comparator<Copy> NEIGHBOURS =
            Comparator.comparing(copy -> copy.place().value().getFirst());

    private static final int KEYS_AT_ONCE = 100;
    private static final String WHERE = " WHERE collection = ? AND schema_name = ? AND index_name = ?";

    /** A copy's primary key within its table. */
    record Place(String partition, List<String> value, String rowId) {}

    /** A copy as it is written or found. */
    record Copy(Place place, Row row, long timestamp) {}

    void write(Collection<Copy> copies) {
        PreparedStatement insert = cql.prepare("INSERT INTO " + rows()
                + " (collection, schema_name, index_name, index_value, row_id, data, source)"
                + " VALUES (?, ?, ?, ?, ?, ?, ?) USING TIMESTAMP ?");
        // A row's copies share their bytes, which are most of the work.
        IdentityHashMap<Row, ByteBuffer> encoded = new IdentityHashMap<>();
        Batches batches = new Batches();
        for (Copy copy : copies.stream().sorted(NEIGHBOURS).toList()) {
            Place place = copy.place();
            batches.add(
                    place.partition(),
                    insert.boundStatementBuilder()
                            .set(0, collection(), TypeCodecs.TEXT)
                            .set(1, schema(), TypeCodecs.TEXT)
                            .set(2, place.partition(), TypeCodecs.TEXT)
                            .set(3, place.value(), PARTS)
                            .set(4, place.rowId(), TypeCodecs.TEXT)
                            .setBytesUnsafe(
                                    5,
                                    encoded.computeIfAbsent(
                                            copy.row(), row -> CELLS.encode(row.cells(), ProtocolVersion.DEFAULT)))
                            .set(6, copy.row().source(), TypeCodecs.TEXT)
                            .setLong(7, copy.timestamp())
                            .build());
        }
        batches.write(cql);
    }

    /** Deletes what was written to each place up to its timestamp. */
    void delete(Map<Place, Long> timestamps) {
        Batches batches = new Batches();
        timestamps.forEach((place, timestamp) -> batches.add(place.partition(), deletion(place, timestamp)));
        batches.write(cql);
    }

    BoundStatement deletion(Place place, long timestamp) {
        return cql.bind(
                "DELETE FROM " + rows() + " USING TIMESTAMP ?" + WHERE + " AND index_value = ? AND row_id = ?",
                timestamp,
                collection(),
                schema(),
                place.partition(),
                place.value(),
                place.rowId());
    }

    /** The ids that are filed under a value, in order. */
    Iterator<String> ids(List<String> partitions, List<String> value, @Nullable String afterId) {
        List<BoundStatement> reads = partitions.stream()
                .map(partition -> cql.bind(
                        "SELECT row_id FROM " + rows() + WHERE + " AND index_value = ? AND row_id > ?",
                        collection(),
                        schema(),
                        partition,
                        value,
                        Strings.nullToEmpty(afterId)))
                .toList();
        return Iterators.transform(Pages.merged(cql, reads), row -> Pages.text(row, 0));
    }

    /** Reads the {@code index_value} and {@code row_id} of the first copies under any of some values. */
    BoundStatement firstUnder(String partition, List<List<String>> values, int limit) {
        return cql.bind(
                "SELECT index_value, row_id FROM " + rows() + WHERE + " AND index_value IN ? LIMIT ?",
                collection(),
                schema(),
                partition,
                values,
                limit);
    }

    /** Those of the places that hold no copy. */
    Set<Place> vacant(Collection<Place> places) {
        PreparedStatement select = cql.prepare(
                "SELECT index_name, index_value, row_id FROM " + rows() + WHERE + " AND (index_value, row_id) IN ?");
        TupleType pair =
                (TupleType) ((ListType) select.getVariableDefinitions().get(3).getType()).getElementType();
        List<BoundStatement> reads = new ArrayList<>();
        places.stream().collect(groupingBy(Place::partition)).forEach((partition, inPartition) -> {
            for (List<Place> some : Lists.partition(inPartition, KEYS_AT_ONCE)) {
                List<TupleValue> keys = some.stream()
                        .map(place -> pair.newValue(place.value(), place.rowId()))
                        .toList();
                reads.add(select.bind(collection(), schema(), partition, keys));
            }
        });
        Set<Place> vacant = new HashSet<>(places);
        cql.all(reads)
                .forEach(result -> result.currentPage()
                        .forEach(row -> vacant.remove(
                                new Place(Pages.text(row, 0), requireNonNull(row.get(1, PARTS)), Pages.text(row, 2)))));
        return vacant;
    }

    /** Every copy in a partition, whoever wrote it. */
    Iterator<Copy> scan(String partition) {
        BoundStatement read = cql.bind(
                "SELECT row_id, index_value, data, source, MAXWRITETIME(data) FROM " + rows() + WHERE,
                collection(),
                schema(),
                partition);
        return Iterators.transform(Pages.merged(cql, List.of(read)), row -> {
            String id = Pages.text(row, 0);
            return new Copy(
                    new Place(partition, requireNonNull(row.get(1, PARTS)), id),
                    new Row(id, requireNonNull(row.get(2, CELLS)), Pages.text(row, 3)),
                    row.getLong(4));
        });
    }

    /** The partitions that {@code row_partitions} lists for the generation. */
    List<String> listed() {
        return cql
                .list(
                        "SELECT index_name FROM " + generation.cqlName("row_partitions")
                                + " WHERE collection = ? AND schema_name = ?",
                        collection(),
                        schema())
                .stream()
                .map(row -> Pages.text(row, 0))
                .filter(generation::owns)
                .toList();
    }

    void list(List<String> partitions, long timestamp) {
        Batches batches = new Batches();
        partitions.forEach(partition -> batches.add(
                collection(),
                cql.bind(
                        "INSERT INTO " + generation.cqlName("row_partitions")
                                + " (collection, schema_name, index_name) VALUES (?, ?, ?) USING TIMESTAMP ?",
                        collection(),
                        schema(),
                        partition,
                        timestamp)));
        batches.write(cql);
    }

    /** Deletes partitions, and only then takes them off the list, so that a drop which is cut short can be repeated. */
    void drop(Collection<String> partitions, long timestamp) {
        for (String table : List.of(rows(), generation.cqlName("row_partitions"))) {
            cql.all(partitions.stream()
                    .map(partition -> cql.bind(
                            "DELETE FROM " + table + " USING TIMESTAMP ?" + WHERE,
                            timestamp,
                            collection(),
                            schema(),
                            partition))
                    .toList());
        }
    }

    private String collection() {
        return generation.table().collection();
    }

    private String schema() {
        return generation.table().schema();
    }

    private String rows() {
        return generation.cqlName("rows");
    }
}
