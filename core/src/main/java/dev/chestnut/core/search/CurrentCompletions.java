package dev.chestnut.core.search;

import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.read.TableCache;
import dev.chestnut.core.search.Completions.Completion;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The completions of one index in one snapshot. Reading a large table takes seconds, so after a few writes the last
 * reading still serves, and only the values that those writes touched are read again.
 *
 * @param outdated the texts that {@code base} may be wrong about
 * @param fresh those of them that rows hold now
 */
record CurrentCompletions(Completions base, Set<String> outdated, Completions fresh) {
    /** Reading a row by its index costs about as much as scanning this many. */
    private static final int COST_OF_A_LOOKUP = 4;

    /** The columns say what the filter's names mean. */
    private record Subject(List<Column> columns, Index index, Map<String, ?> where) {}

    private record Reading(Completions completions, long stamp) {}

    private record LastReading(Subject subject) implements TableCache.Key<Reading> {}

    private record Patch(long baseStamp, Set<String> outdated, Completions fresh) {}

    private record LastPatch(Subject subject) implements TableCache.Key<Patch> {}

    static CurrentCompletions of(Snapshot snapshot, Table table, Index index, Map<String, ?> where) {
        Subject subject = new Subject(table.columns(), index, where);
        Filter filter = Filter.parse(table, where);
        OptionalLong stamp = snapshot.rows().stamp(table);
        TableCache.Shelf lasting = snapshot.cache(table).lasting();
        Reading last = lasting.get(new LastReading(subject));
        Optional<Patch> patch = Optional.ofNullable(last)
                .flatMap(reading -> stamp.equals(OptionalLong.of(reading.stamp()))
                        ? Optional.of(new Patch(reading.stamp(), Set.of(), Completions.NONE))
                        : patch(snapshot, table, subject, filter, reading.stamp()));
        if (last != null && patch.isPresent()) {
            return new CurrentCompletions(
                    last.completions(), patch.get().outdated(), patch.get().fresh());
        }
        Completions read;
        try (Stream<Row> rows = new Selector(snapshot.rows()).select(table, filter)) {
            read = gather(index, rows);
        }
        stamp.ifPresent(now ->
                lasting.put(new LastReading(subject), new Reading(read, now), read.bytes() + Footprint.of(where)));
        return new CurrentCompletions(read, Set.of(), Completions.NONE);
    }

    /** Empty if the store doesn't know what has changed, or if reading the whole table is as quick. */
    private static Optional<Patch> patch(Snapshot snapshot, Table table, Subject subject, Filter filter, long since) {
        TableCache.Shelf cache = snapshot.cache(table);
        Patch kept = cache.get(new LastPatch(subject));
        if (kept != null && kept.baseStamp() == since) {
            return Optional.of(kept);
        }
        RowReader store = snapshot.rows();
        Index index = subject.index();
        // The text of a composite value doesn't tell where its parts meet.
        Optional<List<Row>> changed =
                index.columns().size() == 1 && table.readyIndexes().contains(index)
                        ? store.changedSince(table, since)
                        : Optional.empty();
        if (changed.isEmpty()) {
            return Optional.empty();
        }
        Set<IndexValue> values = changed.get().stream()
                .map(index::valueOf)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        if (COST_OF_A_LOOKUP
                        * values.stream()
                                .mapToLong(value -> store.count(table, value))
                                .sum()
                > store.count(table)) {
            return Optional.empty();
        }
        @SuppressWarnings("MustBeClosedChecker") // flatMap closes each stream.
        Stream<Row> holders = values.stream().flatMap(value -> store.lookup(table, value, null));
        Patch patch = new Patch(
                since,
                values.stream().map(IndexValue::text).collect(Collectors.toSet()),
                gather(index, holders.filter(filter)));
        cache.put(new LastPatch(subject), patch, patch.fresh().bytes() + Footprint.of(patch.outdated()));
        return Optional.of(patch);
    }

    private static Completions gather(Index index, Stream<Row> rows) {
        MemoryBudget.Reservation memory = MemoryBudget.current();
        long before = memory.reserved();
        Completions read = new Completions(index, rows);
        memory.release(memory.reserved() - before);
        return read;
    }

    /** The best values, best first. There must be a typed word. */
    List<Completion> find(List<TypedWord> typed, int limit) {
        return Stream.concat(base.find(typed, limit, outdated).stream(), fresh.find(typed, limit, Set.of()).stream())
                .sorted(Completion.BEST_FIRST.thenComparing(Completion::text))
                .limit(limit)
                .toList();
    }
}
