package dev.chestnut.core.catalog;

import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Counts those of a field's stored values that a change puts at stake, and names the first few in a message. */
public final class ValueCount {
    private static final int MOST_VALUES = 3;
    private static final int MOST_FIELDS = 12;

    private final Column column;
    private final Predicate<String> isAtStake;
    private final List<String> first = new ArrayList<>();
    private final Set<String> collections = new LinkedHashSet<>();
    private long count;

    public ValueCount(Column column, Predicate<String> isAtStake) {
        this.column = column;
        this.isAtStake = isAtStake;
    }

    public void add(Table table, Row row) {
        String text = row.cells().get(column.storage());
        if (text != null && isAtStake.test(text)) {
            collections.add(table.id().collection());
            if (count++ < MOST_VALUES) {
                first.add(Json.write(text.replaceFirst("(?s)^(.{60}).+", "$1...")));
            }
        }
    }

    public boolean any() {
        return count > 0;
    }

    Column column() {
        return column;
    }

    /** Such as {@code 5 stored values of "town" in the collection "geo" ("Leeds", "York", "Hull" and 2 more)}. */
    String describe() {
        return "%s stored value%s of %s in the collection%s %s (%s%s)"
                .formatted(
                        count,
                        count == 1 ? "" : "s",
                        Json.write(column.name()),
                        collections.size() == 1 ? "" : "s",
                        collections.stream().map(Json::write).collect(Collectors.joining(", ")),
                        String.join(", ", first),
                        count > MOST_VALUES ? " and " + (count - MOST_VALUES) + " more" : "");
    }

    /** The counts of several fields, as part of one sentence. */
    public static String describe(List<ValueCount> counts) {
        long more =
                counts.stream().skip(MOST_FIELDS).mapToLong(each -> each.count).sum();
        return counts.stream().limit(MOST_FIELDS).map(each -> each.describe()).collect(Collectors.joining(", and "))
                + (more > 0 ? ", and " + more + " more of other fields" : "");
    }
}
