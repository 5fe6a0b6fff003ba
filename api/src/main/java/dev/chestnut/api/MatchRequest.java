package dev.chestnut.api;

import java.util.List;

/**
 * How input rows are compared with a table's.
 *
 * @param on columns that should mean the same as their fields; each is scored on its own
 * @param same columns that must equal their fields
 * @param top the most stored rows to give for an input row
 */
public record MatchRequest(String schema, List<Pairing> on, List<Pairing> same, int top) {

    /** A column of the input, and the field that it is compared with. */
    public record Pairing(String column, String field) {}
}
