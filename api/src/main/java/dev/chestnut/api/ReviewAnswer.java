package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a person says of one {@link ReviewItem}. Exactly one of the components after {@code item} is set.
 *
 * @param pick the place of the candidate that a file's row is
 * @param none a file's row is none of its candidates, or no two of a group's rows are one thing
 * @param parts a number for each of a group's rows. Rows with equal numbers are one thing
 * @param row a stored row, as a search gives it. A file's row is matched to it. A group takes it in, with its duplicates
 * @param reopen the item is in doubt again
 */
public record ReviewAnswer(
        int item,
        @Nullable Integer pick,
        boolean none,
        @Nullable List<Integer> parts,
        @Nullable Map<String, ?> row,
        boolean reopen) {

    public static ReviewAnswer picking(int item, int place) {
        return new ReviewAnswer(item, place, false, null, null, false);
    }

    public static ReviewAnswer refusing(int item) {
        return new ReviewAnswer(item, null, true, null, null, false);
    }

    public static ReviewAnswer splitting(int item, List<Integer> parts) {
        return new ReviewAnswer(item, null, false, parts, null, false);
    }

    public static ReviewAnswer adding(int item, Map<String, ?> row) {
        return new ReviewAnswer(item, null, false, null, row, false);
    }

    public static ReviewAnswer reopening(int item) {
        return new ReviewAnswer(item, null, false, null, null, true);
    }
}
