package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a matched file, or one group of duplicates.
 *
 * @param number its place in the file or among the groups, from 0
 * @param input the file's cells, in the order of {@link Review#columns}
 * @param verdict as it stands now
 * @param reason null unless a file's row is ambiguous
 * @param score the best candidate's, or the group's
 * @param rows the candidates or the members, as they were stored when the review began, and then those that people added
 * @param pick the place of the row that a file's row is matched to
 * @param parts for a group, a number for each row. Rows with equal numbers are one thing, and -1 has gone to another group
 * @param reviewed whether a person has answered it
 * @param by who did, or empty
 */
public record ReviewItem(
        int number,
        List<@Nullable String> input,
        Verdict verdict,
        @Nullable Reason reason,
        double score,
        List<Candidate> rows,
        @Nullable Integer pick,
        List<Integer> parts,
        boolean reviewed,
        String by) {

    /**
     * @param score null in a group, and for a row that a person added
     * @param evidence how it compares with the file's row, or with the group's first. Empty where that was not measured
     * @param takenBy one to one, the number of another item that has this row. To pick the row reopens that item
     */
    public record Candidate(
            Map<String, @Nullable Object> row,
            @Nullable Double score,
            List<FieldEvidence> evidence,
            @Nullable Integer takenBy) {}
}
