package dev.chestnut.core.query;

import com.google.common.collect.Iterables;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A total order of rows: by an attribute's typed value and then by id, both in the one direction, so that an index
 * read backwards serves it. Rows with no value come last either way.
 *
 * @param thenBy orders that settle ties in turn, before the id does. Each has only its attribute and direction
 */
public record Order(Attribute attribute, boolean descending, List<Order> thenBy) implements Comparator<Order.Position> {
    public static final Order BY_ID = new Order(Attribute.BuiltIn.ID, false);

    /** A row's place in an order. It stays meaningful after the row is gone. */
    public record Position(@Nullable Object value, String id, List<@Nullable Object> thenBy) {
        public Position(@Nullable Object value, String id) {
            this(value, id, List.of());
        }
    }

    public Order {
        // Ids never tie, so what follows one settles nothing.
        int id = Iterables.indexOf(thenBy, Order::byId);
        thenBy = attribute == Attribute.BuiltIn.ID
                ? List.of()
                : List.copyOf(id < 0 ? thenBy : thenBy.subList(0, id + 1));
    }

    public Order(Attribute attribute, boolean descending) {
        this(attribute, descending, List.of());
    }

    public Position positionOf(Row row) {
        return positionOf(row.id(), by -> by.value(row));
    }

    Position positionOf(String id, Function<Attribute, @Nullable Object> values) {
        Object first = byId() ? null : values.apply(attribute);
        if (thenBy.isEmpty()) {
            return new Position(first, id);
        }
        List<@Nullable Object> further = new ArrayList<>(thenBy.size());
        thenBy.forEach(next -> further.add(next.byId() ? null : values.apply(next.attribute)));
        return new Position(first, id, further);
    }

    /** This order's own attribute and direction, and then those that settle its ties. */
    List<Order> keys() {
        return Stream.concat(Stream.of(this), thenBy.stream()).toList();
    }

    @Override
    public int compare(Position left, Position right) {
        int byValue = compareValues(left.value(), right.value(), descending);
        for (int i = 0; byValue == 0 && i < thenBy.size(); i++) {
            Order next = thenBy.get(i);
            byValue = next.byId()
                    ? next.compareIds(left, right)
                    : compareValues(left.thenBy().get(i), right.thenBy().get(i), next.descending);
        }
        return byValue != 0 ? byValue : compareIds(left, right);
    }

    private int compareIds(Position left, Position right) {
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
