package dev.chestnut.core.query;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows that share their values of the grouping fields.
 *
 * @param key those parsed values
 * @param figures a parsed value for each {@link Measure}, or null where no row had a value
 */
public record Group(List<@Nullable Object> key, long count, List<@Nullable Object> figures) {

    static Group counted(long count) {
        return new Group(List.of(), count, List.of());
    }

    public static Comparator<Group> byKey(int part, boolean descending) {
        return (left, right) -> Order.compareValues(left.key.get(part), right.key.get(part), descending);
    }

    public static Comparator<Group> byFigure(int measure, boolean descending) {
        return (left, right) -> Order.compareValues(left.figures.get(measure), right.figures.get(measure), descending);
    }

    public static Comparator<Group> byCount(boolean descending) {
        Comparator<Group> ascending = Comparator.comparingLong(Group::count);
        return descending ? ascending.reversed() : ascending;
    }
}
