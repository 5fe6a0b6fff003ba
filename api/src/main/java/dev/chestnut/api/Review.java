package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A matched file or a table's duplicates, kept so that people can go through it. Its items are the file's rows, or the groups.
 *
 * @param name the file's, or the table's
 * @param by who started it, or empty
 * @param created an ISO 8601 instant
 * @param columns the file's headings
 * @param compared each column's field. It is null for a column that was not compared
 * @param verdicts how the items stand now, with their answers
 * @param doubts how many items the queue of doubts has
 * @param reviewed how many of those have an answer
 * @param sure how many items the queue of matched ones has
 * @param histogram the items by their scores, in twenty equal steps from 0 to 1
 * @param last the latest change that has not been undone
 */
public record Review(
        String id,
        Kind kind,
        String schema,
        String name,
        String by,
        String created,
        List<String> columns,
        List<@Nullable String> compared,
        Verdicts verdicts,
        int doubts,
        int reviewed,
        int sure,
        List<Bin> histogram,
        @Nullable Change last,
        List<String> warnings) {

    public enum Kind {
        MATCH,
        DUPLICATES
    }

    /** The doubts are the items that were not {@code matched}, the most useful first, and those that were reopened. */
    public enum Queue {
        DOUBTS,
        MATCHED
    }

    public record Verdicts(int matched, int ambiguous, int none) {}

    /** @param acceptable how many of them {@link Reviews#accept} would take */
    public record Bin(Verdicts verdicts, int acceptable) {}

    /**
     * @param step what {@link Reviews#undo} takes
     * @param item one of the items that it changed
     */
    public record Change(long step, int item) {}
}
