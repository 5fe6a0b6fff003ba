package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/**
 * How input rows are compared with a table's.
 *
 * @param on columns that should mean the same as their fields. If there are none, columns are paired with fields by their
 *     names and contents
 * @param same columns that must equal their fields
 * @param where a GraphQL filter as parsed JSON, which the stored rows must pass; empty passes every row
 * @param top the most stored rows to give for an input row
 * @param minScore a stored row that scores less is left out
 * @param oneToOne whether a stored row is the partner of one input row at most
 * @param explain whether each match says what each field added or took away
 * @param keepWeights whether the weights that many rows teach are kept for later calls on the same fields
 */
public record MatchRequest(
        String schema,
        List<Pairing> on,
        List<Pairing> same,
        Map<String, ?> where,
        int top,
        double minScore,
        boolean oneToOne,
        boolean explain,
        boolean keepWeights) {

    /** A column of the input, and the field that it is compared with. */
    public record Pairing(String column, String field) {}

    public static MatchRequest of(String schema) {
        return new MatchRequest(schema, List.of(), List.of(), Map.of(), 1, 0, false, false, true);
    }

    public MatchRequest withOn(List<Pairing> on) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withSame(List<Pairing> same) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withWhere(Map<String, ?> where) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withTop(int top) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withMinScore(double minScore) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withOneToOne(boolean oneToOne) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withExplain(boolean explain) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }

    public MatchRequest withKeepWeights(boolean keepWeights) {
        return new MatchRequest(schema, on, same, where, top, minScore, oneToOne, explain, keepWeights);
    }
}
