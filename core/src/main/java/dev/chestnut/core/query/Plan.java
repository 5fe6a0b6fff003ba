package dev.chestnut.core.query;

import java.util.List;
import java.util.Locale;

/**
 * How rows were found.
 *
 * @param indexes the names of those that were read
 * @param sorted whether the rows had to be sorted, because they didn't come in the order asked for
 */
public record Plan(Kind kind, List<String> indexes, boolean sorted) {
    static final Plan SCAN = new Plan(Kind.SCAN, List.of(), false);

    public enum Kind {
        KEY_LOOKUP,
        INDEX_LOOKUP,
        INDEX_RANGE,
        INDEX_ORDER,
        INDEX_UNION,
        COUNT,
        MATCHES,
        SCAN;

        public String id() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    static Plan of(Kind kind, String index) {
        return new Plan(kind, List.of(index), false);
    }

    Plan thenSorted() {
        return new Plan(kind, indexes, true);
    }
}
