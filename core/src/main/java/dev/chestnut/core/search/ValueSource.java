package dev.chestnut.core.search;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Stream;

/** The values that the rows of one {@link RowView} hold in one index. Safe for many threads. */
interface ValueSource {
    /**
     * Values worth ranking. Each is held by a row of the view.
     *
     * @param more whether a greater depth could give others
     */
    record Pool(Set<IndexValue> values, boolean more) {}

    /** The likeliest values: at least {@code depth} of them if there are that many, and the exact one if it is held. */
    Pool candidates(Question question, int depth);

    /** Tells of questions that are about to be asked, for a source that answers many as quickly as one. */
    default void expect(Collection<Question> questions, int depth) {}

    /** False if finding the rows of a value that no expected question led to takes a read of the whole view. */
    default boolean findsRowsQuickly() {
        return true;
    }

    /** The view's rows that hold a value, in id order. */
    @MustBeClosed
    Stream<Row> rows(IndexValue value);

    long count(IndexValue value);
}
