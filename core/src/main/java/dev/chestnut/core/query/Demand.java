package dev.chestnut.core.query;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a reader will take from a listing. A sort holds no more than this, and so needs fewer passes over wide rows.
 *
 * @param rows at least 1
 * @param attributes those that it will read, or null for all
 */
record Demand(int rows, @Nullable Set<Attribute> attributes) {
    static final Demand ALL = new Demand(Integer.MAX_VALUE, null);

    /** A cursor is made from the value that a row is sorted by, whether or not that is selected. */
    static Demand of(int rows, Set<Attribute> selected, Order order) {
        return new Demand(rows, Sets.union(selected, Set.copyOf(Lists.transform(order.keys(), Order::attribute))));
    }

    Row trim(Row row) {
        if (attributes == null) {
            return row;
        }
        Map<String, String> cells = HashMap.newHashMap(attributes.size());
        for (Attribute attribute : attributes) {
            if (attribute instanceof Attribute.Stored(Column column)) {
                cells.computeIfAbsent(column.storage(), row.cells()::get);
            } else if (attribute instanceof DatePart part) {
                cells.computeIfAbsent(part.column().storage(), row.cells()::get);
            }
        }
        return new Row(row.id(), cells, row.source());
    }
}
