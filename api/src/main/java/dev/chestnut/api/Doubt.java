package dev.chestnut.api;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Two stored rows that a person should decide about. They may be in one group, or have just missed it.
 *
 * @param score the probability that they are one thing
 */
public record Doubt(Map<String, @Nullable Object> row, Map<String, @Nullable Object> other, double score) {

    /** From 0 to 1: how much there is to gain by deciding something that has this probability. Even odds gain most. */
    public static double usefulness(double score) {
        return 4 * score * (1 - score);
    }
}
