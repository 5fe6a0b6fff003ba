package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Attribute;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Misfits;
import dev.chestnut.core.query.Order;
import dev.chestnut.core.query.Query;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers a field that lists rows. */
final class RowsField {
    static final int DEFAULT_LIMIT = 100;

    private static final Pattern SORT_EXPRESSION =
            Pattern.compile("^[-+]|,|[ _:](asc|desc)$", Pattern.CASE_INSENSITIVE);

    private final Table table;
    private final Selected field;
    private final Trace trace;
    private final FieldNames names;
    private final Misfits misfits;

    RowsField(Table table, Selected field, Trace trace) {
        this.table = table;
        this.field = field;
        this.trace = trace;
        this.names = FieldNames.of(table);
        this.misfits = new Misfits(table, trace);
    }

    Answer answer(Query query, Arguments arguments, Budget budget) {
        Order order = order(arguments);
        int limit = Math.min(arguments.limit(), budget.rowsLeft());
        List<Map<String, @Nullable Object>> rows = new ArrayList<>();
        Query.Hit last = null;
        // One row more than is returned tells whether any remain.
        try (Stream<Query.Hit> hits = query.list(order, arguments.after(), limit + 1, selected())) {
            for (Iterator<Query.Hit> iterator = hits.iterator(); iterator.hasNext(); ) {
                Query.Hit hit = iterator.next();
                Map<String, @Nullable Object> row = rows.size() < limit ? project(hit) : null;
                if (row == null || !budget.admits(row)) {
                    warnOfCut(rows.size(), arguments, budget);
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

    /** Null for the order that rows have by themselves. */
    private @Nullable Order order(Arguments arguments) {
        String by = arguments.orderBy();
        if (by == null) {
            return null;
        }
        if (by.equals(names.score())) {
            if (arguments.descending() && !arguments.filter().matches().isEmpty()) {
                return null;
            }
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Only \"matches\" gives scores, and its rows already come best first. Leave out order_by.");
        }
        if (!names.has(by) && SORT_EXPRESSION.matcher(by).find()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "order_by takes one field's name alone, not %s. To reverse the order, add direction: DESC."
                            .formatted(Quoted.of(by)));
        }
        return new Order(FieldNames.resolve(table, by), arguments.descending());
    }

    private Set<Attribute> selected() {
        Map<String, Attribute> attributes = names.inRows();
        Set<Attribute> selected = new HashSet<>();
        for (Selected child : field.children()) {
            Attribute attribute = attributes.get(child.name());
            if (attribute != null) {
                selected.add(attribute);
            }
        }
        return selected;
    }

    private Map<String, @Nullable Object> project(Query.Hit hit) {
        Map<String, @Nullable Object> row =
                LinkedHashMap.newLinkedHashMap(field.children().size());
        Map<String, Attribute> attributes = names.inRows();
        for (Selected child : field.children()) {
            Attribute attribute = attributes.get(child.name());
            if (attribute != null) {
                Object value = misfits.read(attribute, hit.row());
                row.put(child.key(), value == null ? null : Values.present(attribute.type(), value));
            } else if (child.name().equals(names.score())) {
                row.put(child.key(), hit.score());
            } else if (child.name().equals(names.cursor())) {
                row.put(child.key(), hit.cursor().get());
            } else {
                row.put(child.key(), child.parentType());
            }
        }
        return row;
    }

    private void warnOfCut(int returned, Arguments arguments, Budget budget) {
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
