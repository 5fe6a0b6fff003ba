package dev.chestnut.api;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Neighbouring items of one queue.
 *
 * @param offset the first item's place in the queue
 * @param place the place in the queue of the item that was asked for
 */
public record ReviewPage(Review review, Review.Queue queue, int offset, int place, List<ReviewItem> items) {
    /** A page starts at a multiple of this. */
    public static final int SIZE = 50;

    /**
     * Which page to read: the one that has a place in a queue, or an item. With neither, it is the one that has the
     * queue's first unanswered item.
     */
    public record Request(
            Review.@Nullable Queue queue,
            @Nullable Integer place,
            @Nullable Integer item) {
        public static final Request FIRST_OPEN = new Request(null, null, null);

        public static Request at(Review.Queue queue, int place) {
            return new Request(queue, place, null);
        }

        public static Request ofItem(int number) {
            return new Request(null, null, number);
        }
    }
}
