package dev.chestnut.core.search;

import dev.chestnut.core.rank.Query;
import org.jspecify.annotations.Nullable;

/** A text made ready for one table, with its vector if the table's model could be had. */
@SuppressWarnings("ArrayRecordComponent") // The vector is never changed or compared.
record Question(Query query, float @Nullable [] vector) {
    String text() {
        return query.text();
    }
}
