package dev.chestnut.core.query;

import dev.chestnut.core.table.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How each value of one field fits one text. It knows nothing of the rest of a query, so a value passes or fails alike
 * under any filter, order and page. Safe for many threads.
 */
public interface Resemblance {
    Fit fit(String value);

    /** The same as {@link Fit#passes()}, and quicker. */
    boolean passes(String value);

    /** Where a decision makes a row fit less well than its value does at best, that fit. Otherwise null. */
    default @Nullable Fit ownFit(Row row) {
        return null;
    }

    /** Every stored value that scores more than the {@link #ceiling}. */
    List<String> best();

    /** At least {@link Fit#PASSING}. Values that score this much or less are found only by reading the rows. */
    double ceiling();
}
