package dev.chestnut.core.query;

import com.google.common.collect.Lists;
import dev.chestnut.core.query.Order.Position;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The first rows that hold each of many values of one field, read under one plan.
 *
 * <p>If the field's index narrows best, each value's rows are read only as far as its list needs. Otherwise one pass
 * fills all the lists. When they outgrow their room, those of the last values are left for another read.
 */
final class ValueLists {
    private static final long MOST_BYTES = 4L << 20;
    private static final int VALUES_AT_ONCE = 64;

    /** How many of a value's rows are fetched along with other values'. One with more may need a lookup of its own. */
    private static final int IDS_PER_VALUE = 128;

    private final Access.Source source;
    private final Filter filter;
    private final Column column;
    private final List<Object> values;
    private final @Nullable Order order;
    private final Demand demand;
    private final Condition condition;
    private final NavigableMap<Object, NavigableMap<Position, Row>> lists = new TreeMap<>(Values::compare);
    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final long room = Math.min(MOST_BYTES, memory.limit() / 64);
    private long bytes;
    private long reserved;
    private int fullLists;

    /**
     * @param values distinct, with the most urgent first
     * @param order null for best first
     */
    ValueLists(
            Access.Source source,
            Filter filter,
            Column column,
            List<Object> values,
            @Nullable Order order,
            Demand demand) {
        this.source = source;
        this.filter = filter;
        this.column = column;
        this.values = values;
        this.order = order;
        this.demand = demand;
        this.condition = filter.holding(column, values).condition();
        Comparator<Position> positions = order != null ? order : BestFirst.ORDER;
        values.forEach(value -> lists.put(value, new TreeMap<>(positions)));
    }

    /** The lists of as many of the first values as have room, which may be none. The caller reserves their memory. */
    List<List<Row>> read() {
        Access access = new Planner(source).plan(condition);
        source.trace().planned(access.plan());
        if (order != null
                && access instanceof Access.Lookup lookup
                && lookup.index().columns().equals(List.of(column))) {
            lookUp(lookup.index(), order);
        } else {
            pass(access);
        }
        memory.release(reserved);
        return values.subList(0, lists.size()).stream()
                .map(value ->
                        List.copyOf(Objects.requireNonNull(lists.get(value)).values()))
                .toList();
    }

    private void pass(Access access) {
        boolean inOrder = access.inIdOrder() && Order.BY_ID.equals(order);
        try (RowIterator rows = CheckedLookups.open(access, source, null).passing(condition)) {
            for (Row row;
                    !lists.isEmpty() && !(inOrder && fullLists == lists.size()) && (row = rows.next()) != null; ) {
                offer(row);
            }
        }
    }

    private void lookUp(Index index, Order by) {
        for (List<Object> some : Lists.partition(values, VALUES_AT_ONCE)) {
            if (!lists.containsKey(some.getFirst())) {
                return;
            }
            Map<Object, IndexValue> keys = new HashMap<>();
            some.forEach(value -> keys.put(value, new IndexValue(index.storage(), List.of(Values.identity(value)))));
            boolean inOrder = by.equals(Order.BY_ID);
            int fetched = inOrder && filter.passesAll() ? Math.min(demand.rows(), IDS_PER_VALUE) : IDS_PER_VALUE;
            Map<IndexValue, List<String>> ids = source.store().firstIds(source.table(), keys.values(), fetched);
            TreeSet<String> wanted = new TreeSet<>(Values::compareText);
            ids.values().stream()
                    .filter(first -> inOrder || first.size() < fetched)
                    .forEach(wanted::addAll);
            // A row that has moved to another value must not fill that list, whose earlier rows may be unread.
            offerAll(new Access.Keys(index.name(), new ArrayList<>(wanted))
                    .open(source, null)
                    .where(row -> isFiled(row, index, ids) && condition.test(row)));
            for (Object value : some) {
                NavigableMap<Position, Row> list = lists.get(value);
                IndexValue key = Objects.requireNonNull(keys.get(value));
                List<String> first = ids.get(key);
                if (list != null && (first == null || (first.size() == fetched && !(inOrder && isFull(list))))) {
                    Condition holding = filter.holding(column, List.of(value)).condition();
                    Selection selection =
                            new Selection(source, holding, by, demand, new Access.Lookup(index, List.of(key)));
                    offerFirst(selection.open(null), value);
                }
            }
        }
    }

    private boolean isFiled(Row row, Index index, Map<IndexValue, List<String>> ids) {
        Object value = new Attribute.Stored(column).value(row);
        return value != null
                && ids.getOrDefault(new IndexValue(index.storage(), List.of(Values.identity(value))), List.of())
                        .contains(row.id());
    }

    private void offerAll(RowIterator rows) {
        try (rows) {
            for (Row row = rows.next(); row != null; row = rows.next()) {
                offer(row);
            }
        }
    }

    /** Takes rows that come in the list's order. They may have been trimmed, and lack the value. */
    private void offerFirst(RowIterator rows, Object value) {
        try (rows) {
            Row row;
            for (int n = 0; n < demand.rows() && lists.containsKey(value) && (row = rows.next()) != null; n++) {
                offer(row, value);
            }
        }
    }

    private void offer(Row row) {
        offer(row, Objects.requireNonNull(new Attribute.Stored(column).value(row)));
    }

    private void offer(Row row, Object value) {
        NavigableMap<Position, Row> list = lists.get(value);
        if (list == null) {
            return;
        }
        Position position = order != null
                ? order.positionOf(row)
                : new Position(condition.fit(row).score(), row.id());
        boolean wasFull = isFull(list);
        if (list.containsKey(position) || (wasFull && list.higherKey(position) == null)) {
            return;
        }
        Row kept = demand.trim(row);
        list.put(position, kept);
        bytes += FirstItems.weigh(kept);
        if (wasFull) {
            bytes -= FirstItems.weigh(list.pollLastEntry().getValue());
        } else if (isFull(list)) {
            fullLists++;
        }
        while (bytes > room) {
            NavigableMap<Position, Row> last = Objects.requireNonNull(lists.remove(values.get(lists.size() - 1)));
            fullLists -= isFull(last) ? 1 : 0;
            last.values().forEach(dropped -> bytes -= FirstItems.weigh(dropped));
        }
        if (bytes > reserved) {
            memory.reserve(bytes - reserved);
            reserved = bytes;
        }
    }

    private boolean isFull(NavigableMap<Position, Row> list) {
        return list.size() == demand.rows();
    }
}
