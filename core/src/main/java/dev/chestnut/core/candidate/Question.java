package dev.chestnut.core.candidate;

import dev.chestnut.core.rank.QueryText;
import org.jspecify.annotations.Nullable;

/** A text made ready for one table, with its vector if the table's model could be had. */
@SuppressWarnings("ArrayRecordComponent") // The vector is never changed or compared.
public record Question(QueryText query, float @Nullable [] vector) {
    public String text() {
        return query.text();
    }
}
