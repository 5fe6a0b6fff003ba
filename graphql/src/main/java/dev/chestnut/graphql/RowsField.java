package dev.chestnut.graphql;

import com.google.common.collect.AbstractIterator;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Order;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Relation;
import dev.chestnut.core.query.TableQuery;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.table.Row;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a field that lists rows. */
final class RowsField {
    static final int DEFAULT_LIMIT = 100;

    private static final Pattern SORT_EXPRESSION =
            Pattern.compile("^[-+]|,|[ _:](asc|desc)$", Pattern.CASE_INSENSITIVE);

    private static final int PAGE_ROWS = 1_024;
    private static final long PAGE_BYTES = 1 << 20;

    private final Selected field;
    private final Arguments arguments;
    private final Trace trace;
    private final Budget budget;
    private final @Nullable Order order;
    private final TableQuery query;
    private final Projection projection;

    RowsField(Reading reading, Join join, Selected field, Arguments arguments, Trace trace) {
        this.field = field;
        this.arguments = arguments;
        this.trace = trace;
        this.budget = reading.budget();
        this.order = order(join, arguments);
        this.query = reading.query(join, arguments, trace);
        this.projection = new Projection(reading, join.table(), field, trace);
    }

    /** As a top-level field. */
    Answer answer() {
        int limit = Math.min(arguments.limit(), budget.rowsLeft());
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        TableQuery.Hit last = null;
        // One row more than is returned tells whether any remain.
        try (Stream<TableQuery.Hit> hits = query.list(order, arguments.after(), limit + 1, projection.selected())) {
            for (Iterator<TableQuery.Hit> iterator = prepared(hits.iterator()); iterator.hasNext(); ) {
                TableQuery.Hit hit = iterator.next();
                Map<String, @Nullable Object> row = rows.size() < limit ? projection.project(hit) : null;
                if (row == null || !budget.admits(row)) {
                    warnOfCut(rows.size());
                    return new Answer(
                            rows,
                            true,
                            last == null ? arguments.after() : last.cursor().get(),
                            false);
                }
                rows.add(row);
                last = hit;
            }
        }
        return new Answer(rows, false, null, rows.isEmpty() && arguments.after() == null);
    }

    /** As a field of a row: the rows that reference it. */
    final class Referencing {
        private final Relation relation;
        private final MemoryBudget.Reservation memory = MemoryBudget.current();

        /** The values of the page's rows whose lists have not been read, in order. */
        private final Set<Object> unread = new LinkedHashSet<>();

        private final Map<Object, List<TableQuery.Hit>> lists = new HashMap<>();
        private long bytes;

        Referencing(Relation relation) {
            this.relation = relation;
        }

        /** Notes the rows whose lists will be asked for, so that they are read together. */
        void expect(Collection<Row> page) {
            forgetLists();
            unread.clear();
            page.stream().map(relation::valueFor).filter(Objects::nonNull).forEach(unread::add);
        }

        /** A list that doesn't fit overdraws the budget, and is never cut. */
        List<ResultRow> listFor(Row target) {
            Object value = relation.valueFor(target);
            if (value == null || budget.isOverdrawn() || !relation.from().id().exists()) {
                return List.of();
            }
            int most = Math.min(arguments.limit(), budget.rowsLeft()) + 1;
            if (!lists.containsKey(value)) {
                readFrom(value, most);
            }
            List<TableQuery.Hit> list = lists.get(value);
            if (list != null) {
                return projected(list.iterator());
            }
            // It is too large to hold beside others.
            try (Stream<TableQuery.Hit> hits =
                    query.listHolding(relation.column(), value, order, most, projection.selected())) {
                return projected(prepared(hits.iterator()));
            }
        }

        private void readFrom(Object first, int most) {
            forgetLists();
            unread.remove(first);
            List<Object> values =
                    Stream.concat(Stream.of(first), unread.stream()).toList();
            List<Row> rows = new ArrayList<>();
            for (List<TableQuery.Hit> list :
                    query.listsHolding(relation.column(), values, order, most, projection.selected())) {
                Object value = values.get(lists.size());
                unread.remove(value);
                lists.put(value, list);
                list.stream().limit(arguments.limit()).forEach(hit -> rows.add(hit.row()));
            }
            long size = lists.values().stream()
                    .flatMap(List::stream)
                    .mapToLong(hit -> Footprint.of(hit.row()))
                    .sum();
            memory.reserve(size);
            bytes = size;
            projection.prepare(rows);
        }

        private void forgetLists() {
            lists.clear();
            memory.release(bytes);
            bytes = 0;
        }

        private List<ResultRow> projected(Iterator<TableQuery.Hit> hits) {
            List<ResultRow> rows = new ArrayList<>();
            while (!budget.isOverdrawn() && hits.hasNext()) {
                if (rows.size() == arguments.limit()) {
                    warnOfCut(rows.size());
                    break;
                }
                rows.add(projection.project(hits.next()));
                budget.draft(rows.getLast(), 1);
            }
            return Collections.unmodifiableList(rows);
        }
    }

    /** The same hits, read a page ahead if their related rows have to be looked up. */
    private Iterator<TableQuery.Hit> prepared(Iterator<TableQuery.Hit> hits) {
        if (!projection.followsRelations()) {
            return hits;
        }
        return new AbstractIterator<>() {
            private final Queue<TableQuery.Hit> page = new ArrayDeque<>();

            @Override
            protected TableQuery.@Nullable Hit computeNext() {
                if (page.isEmpty()) {
                    for (long bytes = 0; page.size() < PAGE_ROWS && bytes < PAGE_BYTES && hits.hasNext(); ) {
                        TableQuery.Hit hit = hits.next();
                        page.add(hit);
                        bytes += Footprint.of(hit.row());
                    }
                    projection.prepare(page.stream().map(TableQuery.Hit::row).toList());
                }
                return page.isEmpty() ? endOfData() : page.poll();
            }
        };
    }

    /** Null for the order that rows have by themselves. */
    private static @Nullable Order order(Join join, Arguments arguments) {
        FieldNames names = FieldNames.of(join.table());
        List<Order> keys = new ArrayList<>();
        for (Arguments.Sort sort : arguments.order()) {
            String by = sort.by();
            if (by.equals(names.score())) {
                if (sort.descending()
                        && arguments.order().size() == 1
                        && !arguments.filter().matches().isEmpty()) {
                    return null;
                }
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "Only \"matches\" gives scores, and its rows already come best first. Leave out order_by.");
            }
            if (!names.has(by) && SORT_EXPRESSION.matcher(by).find() && !isRelated(join, by)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "order_by takes one field's name alone, not %s. To reverse the order, add direction: DESC. Give further fields as then_by: [{field: \"name\"}]."
                                .formatted(Quoted.of(by)));
            }
            keys.add(new Order(join.resolve(by), sort.descending()));
        }
        return keys.isEmpty()
                ? null
                : new Order(keys.getFirst().attribute(), keys.getFirst().descending(), keys.subList(1, keys.size()));
    }

    /** A related field may have a name such as "item_desc". */
    private static boolean isRelated(Join join, String path) {
        return path.contains(".") && join.nested(path.substring(0, path.indexOf('.'))) != null;
    }

    private void warnOfCut(int returned) {
        if (returned < arguments.limit()) {
            trace.warn(String.format(
                    Locale.ROOT,
                    "\"%s\" was cut after %,d rows by %s. Page on with \"after\", or export the rows.",
                    field.key(),
                    returned,
                    budget.describe()));
        } else if (!field.limitGiven() && returned == DEFAULT_LIMIT) {
            trace.warn("\"%s\" was cut at the default limit of %s rows, and more remain. Give limit: 0 for all of them."
                    .formatted(field.key(), DEFAULT_LIMIT));
        }
    }
}
