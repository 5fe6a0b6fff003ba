package dev.chestnut.core.query;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What exact queries need from search. */
public interface FuzzyLookup {

    /** A row, and how well it fits all of a filter's {@code matches} conditions, from 0 to 1. */
    record ScoredRow(Row row, double score) {}

    /**
     * The rows that fit a filter's {@link Filter#matches() matches} and pass its exact conditions, which apply before
     * the best are picked. They come by falling score and then by id, each once. A row's score doesn't depend on
     * {@code wanted}, so that a cursor can resume at it.
     *
     * @param minScore the lowest score to return; without it, only clearly unrelated rows are dropped
     * @param wanted the stream may end after this many rows; {@link Integer#MAX_VALUE} asks for all, lazily
     * @param trace is told of the rows read, and warned of a cap that was hit or of values not yet searchable
     */
    @MustBeClosed
    Stream<ScoredRow> rank(
            Snapshot snapshot, Table table, Filter filter, OptionalDouble minScore, int wanted, Trace trace);

    /**
     * The stored values of a field that a text most likely means, best first, without clearly unrelated ones. Empty
     * if the field has no fuzzy index of its own.
     */
    List<String> nearest(Snapshot snapshot, Table table, Column column, String text, int limit);
}
