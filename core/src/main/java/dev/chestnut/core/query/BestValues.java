package dev.chestnut.core.query;

import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Indexed values that lead to every row that scores more than a ceiling under a condition. Such a row holds one of them
 * that scores at least as much as the row does.
 *
 * @param entries best first
 */
record BestValues(List<Entry> entries, double ceiling) {
    private static final int ROWS_PROBED = 200;

    /** @param lookup of the one value */
    record Entry(Access.Lookup lookup, double score) {}

    BestValues {
        entries = entries.stream()
                .filter(entry -> entry.score() > ceiling)
                .sorted(Comparator.comparingDouble(Entry::score).reversed())
                .toList();
    }

    /** Null if the condition's best rows can't be found through indexes. */
    static @Nullable BestValues of(Access.Source source, Condition condition) {
        return switch (condition) {
            case Condition.Matches matches -> ofField(source, matches);
            case Condition.Or(List<Condition> branches) -> ofAny(source, branches);
            case Condition.And(List<Condition> parts) ->
                parts.stream()
                        .map(part -> of(source, part))
                        .filter(Objects::nonNull)
                        .min(Comparator.comparingDouble(BestValues::ceiling)
                                .thenComparingInt(values -> values.rowsOfFirst(source)))
                        .orElse(null);
            default -> null;
        };
    }

    private static @Nullable BestValues ofField(Access.Source source, Condition.Matches matches) {
        Resemblance resemblance = matches.resemblance();
        for (Index index : source.table().readyIndexes()) {
            if (index.columns().equals(List.of(matches.attribute().column()))) {
                List<Entry> entries = resemblance.best().stream()
                        .map(value -> new Entry(
                                new Access.Lookup(index, List.of(new IndexValue(index.storage(), List.of(value)))),
                                resemblance.fit(value).score()))
                        .toList();
                return new BestValues(entries, resemblance.ceiling());
            }
        }
        return null;
    }

    private static @Nullable BestValues ofAny(Access.Source source, List<Condition> branches) {
        List<Entry> entries = new ArrayList<>();
        double ceiling = Fit.PASSING;
        for (Condition branch : branches) {
            BestValues values = of(source, branch);
            if (values == null) {
                return null;
            }
            entries.addAll(values.entries());
            ceiling = Math.max(ceiling, values.ceiling());
        }
        return new BestValues(entries, ceiling);
    }

    /** Tells a name, whose values have few rows each, from a country. */
    private int rowsOfFirst(Access.Source source) {
        if (entries.isEmpty()) {
            return Integer.MAX_VALUE;
        }
        try (RowIterator rows = entries.getFirst().lookup().open(source, null)) {
            int count = 0;
            while (count < ROWS_PROBED && rows.next() != null) {
                count++;
            }
            return count;
        }
    }
}
