package dev.chestnut.core.candidate;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.Set;
import java.util.stream.Stream;

/** The values that the rows of one {@link FilteredRows} hold in one index. Safe for many threads. */
public interface ValueSource {
    /** The greatest depth that candidates are asked for. */
    int MOST_VALUES = 30_000;

    /** The depth to try after one that gave too few. */
    static int deeper(int depth) {
        return Math.min(depth * 4, MOST_VALUES);
    }

    /**
     * Values worth ranking. Each is held by a row of the view.
     *
     * @param more whether a greater depth could give others
     */
    record Pool(Set<IndexValue> values, boolean more) {}

    /** The likeliest values: at least {@code depth} of them if there are that many, and the exact one if it is held. */
    Pool candidates(Question question, int depth);

    /** The view's rows that hold a value, in id order. */
    @MustBeClosed
    Stream<Row> rows(IndexValue value);

    long count(IndexValue value);
}
