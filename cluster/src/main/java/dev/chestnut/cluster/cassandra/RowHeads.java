package dev.chestnut.cluster.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.PreparedStatement;
import com.datastax.oss.driver.api.core.type.codec.TypeCodecs;
import com.google.common.base.Strings;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.chestnut.cluster.cql.Batches;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One generation's part of the table {@code rows_by_id}.
 *
 * <p>A removal is a live row that says so. A tombstone would be purged, and let a very late write revive the row, and
 * Cassandra fails a scan that passes 100,000 of them.
 */
record RowHeads(Cql cql, GenerationLayout generation) {
    private static final int IDS_AT_ONCE = 256;
    private static final String SELECT = "SELECT row_id, present, WRITETIME(present), data, source FROM ";
    private static final String WHERE = " WHERE table_uid = ? AND generation = ? AND bucket = ?";

    /** The heads of those ids that have one. */
    Map<String, RowHead> get(Collection<String> ids) {
        List<BoundStatement> reads = new ArrayList<>();
        ids.stream().distinct().collect(groupingBy(generation::bucketOf)).forEach((bucket, inBucket) -> {
            for (List<String> some : Lists.partition(inBucket, IDS_AT_ONCE)) {
                reads.add(cql.bind(
                        SELECT + table() + WHERE + " AND row_id IN ?", uid(), generation.number(), bucket, some));
            }
        });
        Map<String, RowHead> heads = new HashMap<>();
        for (AsyncResultSet result : cql.all(reads)) {
            result.currentPage().forEach(row -> {
                RowHead head = parse(row);
                heads.put(head.id(), head);
            });
        }
        return heads;
    }

    /** The heads in id order, those of removed rows included. */
    Iterator<RowHead> scan(@Nullable String afterId) {
        List<BoundStatement> reads = buckets()
                .mapToObj(bucket -> cql.bind(
                        SELECT + table() + WHERE + " AND row_id > ?",
                        uid(),
                        generation.number(),
                        bucket,
                        Strings.nullToEmpty(afterId)))
                .toList();
        return Iterators.transform(Pages.merged(cql, reads), RowHeads::parse);
    }

    long count() {
        return buckets()
                .mapToLong(bucket -> {
                    BoundStatement read =
                            cql.bind("SELECT present FROM " + table() + WHERE, uid(), generation.number(), bucket);
                    return Streams.stream(new Pages(cql, read, cql.run(read), 1))
                            .filter(row -> row.getBoolean(0))
                            .count();
                })
                .sum();
    }

    void write(Collection<RowHead> heads) {
        PreparedStatement insert = cql.prepare("INSERT INTO " + table()
                + " (table_uid, generation, bucket, row_id, present, data, source) VALUES (?, ?, ?, ?, ?, ?, ?)"
                + " USING TIMESTAMP ?");
        Batches batches = new Batches();
        for (RowHead head : heads) {
            int bucket = generation.bucketOf(head.id());
            Row row = Objects.requireNonNullElseGet(head.row(), () -> new Row(head.id(), Map.of(), ""));
            batches.add(
                    bucket,
                    insert.boundStatementBuilder()
                            .setLong(0, uid())
                            .setInt(1, generation.number())
                            .setInt(2, bucket)
                            .set(3, head.id(), TypeCodecs.TEXT)
                            .setBoolean(4, head.row() != null)
                            .set(5, row.cells(), RowCopies.CELLS)
                            .set(6, row.source(), TypeCodecs.TEXT)
                            .setLong(7, head.version())
                            .build());
        }
        batches.write(cql);
    }

    void drop(long timestamp) {
        cql.all(buckets()
                .mapToObj(bucket -> cql.bind(
                        "DELETE FROM " + table() + " USING TIMESTAMP ?" + WHERE,
                        timestamp,
                        uid(),
                        generation.number(),
                        bucket))
                .toList());
    }

    private static RowHead parse(com.datastax.oss.driver.api.core.cql.Row stored) {
        String id = Pages.text(stored, 0);
        Row row = stored.getBoolean(1)
                ? new Row(id, requireNonNull(stored.get(3, RowCopies.CELLS)), Pages.text(stored, 4))
                : null;
        return new RowHead(id, row, stored.getLong(2));
    }

    private IntStream buckets() {
        return IntStream.range(0, generation.buckets());
    }

    private long uid() {
        return generation.table().uid();
    }

    private String table() {
        return generation.cqlName("rows_by_id");
    }
}
