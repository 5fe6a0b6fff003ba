package dev.chestnut.core.query;

import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A total order of rows: by an attribute's typed value and then by id, both in the one direction, so that an index
 * read backwards serves it. Rows with no value come last either way.
 */
public record Order(Attribute attribute, boolean descending) implements Comparator<Order.Position> {
    public static final Order BY_ID = new Order(Attribute.BuiltIn.ID, false);

    /** A row's place in an order. It stays meaningful after the row is gone. */
    public record Position(@Nullable Object value, String id) {}

    public Position positionOf(Row row) {
        return new Position(byId() ? null : attribute.value(row), row.id());
    }

    @Override
    public int compare(Position left, Position right) {
        int byValue = compareValues(left.value(), right.value(), descending);
        if (byValue != 0) {
            return byValue;
        }
        return descending ? Values.compareText(right.id(), left.id()) : Values.compareText(left.id(), right.id());
    }

    boolean byId() {
        return attribute == Attribute.BuiltIn.ID;
    }

    static int compareValues(@Nullable Object left, @Nullable Object right, boolean descending) {
        if (left == null || right == null) {
            return Boolean.compare(left == null, right == null);
        }
        return descending ? Values.compare(right, left) : Values.compare(left, right);
    }
}
