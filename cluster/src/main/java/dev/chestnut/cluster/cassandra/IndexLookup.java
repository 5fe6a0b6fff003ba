package dev.chestnut.cluster.cassandra;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.cluster.cassandra.GenerationLayout.Spread;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one index. A copy only says where to look: it is written before its head and deleted after, and writers that
 * race may leave one behind. So every copy is checked against its head.
 */
final class IndexLookup {
    private static final int FIRST_IDS = 16;
    private static final int MOST_IDS = 1024;
    private static final int VALUES_AT_ONCE = 100;
    private static final int COPIES_PER_VALUE = 4;

    private final Cql cql;
    private final GenerationLayout generation;
    private final Index index;
    private final Spread spread;
    private final Runnable noteMove;
    private final RowHeads heads;
    private final RowCopies copies;

    IndexLookup(Cql cql, GenerationLayout generation, Index index, Spread spread, Runnable noteMove) {
        this.noteMove = noteMove;
        this.cql = cql;
        this.generation = generation;
        this.index = index;
        this.spread = spread;
        this.heads = new RowHeads(cql, generation);
        this.copies = new RowCopies(cql, generation);
    }

    /** The rows that hold a value, in id order. */
    Iterator<Row> rows(IndexValue value, @Nullable String afterId) {
        return Iterators.concat(new MatchingRows(value, afterId));
    }

    /** The first ids under each value, from reads that run side by side. Their copies are not checked. */
    Map<IndexValue, List<String>> firstIds(Collection<IndexValue> values, int most) {
        List<IndexValue> asked = new ArrayList<>();
        List<BoundStatement> reads = new ArrayList<>();
        for (IndexValue value : values) {
            for (String partition : generation.partitions(value, spread)) {
                asked.add(value);
                reads.add(copies.firstUnder(partition, List.of(GenerationLayout.key(value)), most)
                        .setPageSize(most + 1));
            }
        }
        Map<IndexValue, List<String>> ids = new HashMap<>();
        try {
            Streams.forEachPair(asked.stream(), cql.all(reads).stream(), (value, result) -> {
                List<String> found = ids.computeIfAbsent(value, first -> new ArrayList<>());
                result.currentPage().forEach(row -> found.add(Pages.text(row, 1)));
            });
        } catch (ChestnutException e) {
            if (!Cql.wasAbandoned(e)) {
                throw e;
            }
        }
        ids.replaceAll((value, found) ->
                found.stream().sorted(Values::compareText).limit(most).toList());
        return ids;
    }

    /** Those of the values that some row holds. Most are settled by one read of copies and one of heads. */
    Set<IndexValue> held(Collection<IndexValue> values) {
        Map<IndexValue, String> witnesses = new HashMap<>();
        Set<IndexValue> unsettled;
        try {
            Set<IndexValue> crowdedOut = findWitnesses(values, VALUES_AT_ONCE, witnesses);
            unsettled = findWitnesses(crowdedOut, 1, witnesses);
        } catch (ChestnutException e) {
            if (!Cql.wasAbandoned(e)) {
                throw e;
            }
            unsettled = new HashSet<>(values);
        }
        unsettled.addAll(witnesses.keySet());
        Map<String, RowHead> found = heads.get(witnesses.values());
        return unsettled.stream()
                .filter(value -> holds(found.get(witnesses.get(value)), value)
                        || rows(value, null).hasNext())
                .collect(toSet());
    }

    /** Notes an id that is filed under each value, and returns the values that others' copies may have crowded out. */
    private Set<IndexValue> findWitnesses(
            Collection<IndexValue> values, int atOnce, Map<IndexValue, String> witnesses) {
        ListMultimap<String, IndexValue> byPartition = ArrayListMultimap.create();
        values.forEach(
                value -> generation.partitions(value, spread).forEach(partition -> byPartition.put(partition, value)));
        List<List<IndexValue>> asked = new ArrayList<>();
        List<BoundStatement> reads = new ArrayList<>();
        for (String partition : byPartition.keySet()) {
            for (List<IndexValue> some : Lists.partition(byPartition.get(partition), atOnce)) {
                asked.add(some);
                reads.add(copies.firstUnder(
                        partition, some.stream().map(GenerationLayout::key).toList(), some.size() * COPIES_PER_VALUE));
            }
        }
        Set<IndexValue> crowdedOut = new HashSet<>();
        Streams.forEachPair(asked.stream(), cql.all(reads).stream(), (some, result) -> {
            if (result.remaining() == some.size() * COPIES_PER_VALUE) {
                crowdedOut.addAll(some);
            }
            Map<List<String>, String> ids = new HashMap<>();
            result.currentPage()
                    .forEach(row -> ids.put(requireNonNull(row.get(0, RowCopies.PARTS)), Pages.text(row, 1)));
            some.forEach(value -> witnesses.computeIfAbsent(value, absent -> ids.get(GenerationLayout.key(value))));
        });
        crowdedOut.removeAll(witnesses.keySet());
        return crowdedOut;
    }

    private boolean holds(@Nullable RowHead head, IndexValue value) {
        return head != null && value.equals(head.valueIn(index));
    }

    /** The rows that hold a value, a few at first and then many at a time. */
    private final class MatchingRows extends AbstractIterator<Iterator<Row>> {
        private final IndexValue value;
        private @Nullable String afterId;
        private @Nullable Iterator<String> ids;
        private int atOnce = FIRST_IDS;
        private boolean scanned;

        MatchingRows(IndexValue value, @Nullable String afterId) {
            this.value = value;
            this.afterId = afterId;
        }

        @Override
        protected @Nullable Iterator<Row> computeNext() {
            if (scanned) {
                return endOfData();
            }
            List<String> some;
            try {
                if (ids == null) {
                    ids = copies.ids(generation.partitions(value, spread), GenerationLayout.key(value), afterId);
                }
                some = ImmutableList.copyOf(Iterators.limit(ids, atOnce));
            } catch (ChestnutException e) {
                if (!Cql.wasAbandoned(e)) {
                    throw e;
                }
                // So many rows have left this value that Cassandra refuses to read past its tombstones. The heads have
                // no tombstones, so they are scanned instead.
                scanned = true;
                return holders(Streams.stream(heads.scan(afterId)));
            }
            if (some.isEmpty()) {
                return endOfData();
            }
            afterId = some.getLast();
            atOnce = Math.min(MOST_IDS, atOnce * 4);
            Map<String, RowHead> found = heads.get(some);
            List<RowHead> gone =
                    found.values().stream().filter(head -> !holds(head, value)).toList();
            if (gone.stream().anyMatch(head -> head.row() != null)) {
                // The writer notes the move too, but perhaps only after this reader has asked, or never if it dies.
                noteMove.run();
            }
            gone.forEach(this::sweep);
            return holders(some.stream().filter(found::containsKey).map(found::get));
        }

        private Iterator<Row> holders(Stream<RowHead> candidates) {
            return candidates
                    .filter(head -> holds(head, value))
                    .map(head -> requireNonNull(head.row()))
                    .iterator();
        }

        /**
         * Deletes with the head's version as the timestamp, which spares the copy of a newer write whose head is still
         * to come.
         */
        private void sweep(RowHead head) {
            RowCopies.Place stale = new RowCopies.Place(
                    generation.partition(value, head.id(), spread), GenerationLayout.key(value), head.id());
            cql.offer(copies.deletion(stale, head.version()));
        }
    }
}
