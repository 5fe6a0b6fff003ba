package dev.chestnut.core.query;

import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.List;

/** What exact queries need from search. */
public interface FuzzyLookup {
    /**
     * Prepares to judge a field's values against a text.
     *
     * @param trace is told of the rows read, and warned of values that can't be judged by meaning yet
     */
    Resemblance resemblance(Snapshot snapshot, Table table, Filter.FieldText wanted, Trace trace);

    /**
     * The stored values of a field that a text most likely means, best first, without clearly unrelated ones. Empty
     * if the field has no fuzzy index of its own.
     */
    List<String> nearest(Snapshot snapshot, Table table, Column column, String text, int limit);
}
