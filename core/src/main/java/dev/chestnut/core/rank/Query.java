package dev.chestnut.core.rank;

import dev.chestnut.core.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text to look for in one table, as made by {@link ValueMatcher#query}. Safe for many threads. */
public final class Query {
    final Table table;
    final String text;
    final List<String> terms;
    final float @Nullable [] vector;

    Query(Table table, String text, float @Nullable [] vector) {
        this.table = table;
        this.text = text;
        this.terms = Terms.of(text);
        this.vector = vector;
    }

    public String text() {
        return text;
    }

    /** What the spelling index is asked for. The more of these a value's {@link Terms} hold, the likelier it fits. */
    public List<String> terms() {
        return terms;
    }
}
