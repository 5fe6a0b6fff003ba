package dev.chestnut.core.review;

import dev.chestnut.api.Review;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What never changes about a review.
 *
 * @param compared the storage name of each column's field, or null
 * @param histogram before any answer. Empty until every item has been stored
 */
record Head(
        Review.Kind kind,
        boolean oneToOne,
        String name,
        String by,
        String created,
        List<String> columns,
        List<@Nullable String> compared,
        int doubts,
        int sure,
        List<Review.Bin> histogram,
        List<String> warnings) {

    boolean finished() {
        return !histogram.isEmpty();
    }

    int claimsBlocks() {
        return sure / ReviewEntries.PLACES_OF_A_BLOCK + 1;
    }

    /** The block of {@link ReviewEntries.Claims} for the stored row with this id. */
    int claimsBlock(String row) {
        return Math.floorMod(row.hashCode(), claimsBlocks());
    }

    int size(Review.Queue queue) {
        return queue == Review.Queue.DOUBTS ? doubts : sure;
    }
}
