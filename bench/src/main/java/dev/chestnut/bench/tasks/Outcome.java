package dev.chestnut.bench.tasks;

import dev.chestnut.api.Verdict;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How a method answered one question.
 *
 * @param stored with every value stored
 * @param removed with the right answers taken out
 */
public record Outcome(Task.Question question, Reply stored, Reply removed) {
    /** How many values are looked at. */
    private static final int DEPTH = 10;

    /**
     * @param values best first
     * @param score the best value's, or 0 if there is none
     * @param verdict null from a method that gives none
     */
    public record Reply(
            List<String> values, double score, @Nullable Verdict verdict) {}

    /** How many values {@link #of} needs. */
    public static int depthFor(Task.Question question) {
        return Math.max(DEPTH, question.answers().size() + 1);
    }

    /** From the values and scores, best first, of a method that scores each value alone. */
    public static Outcome of(Task.Question question, List<Map.Entry<String, Double>> found) {
        return new Outcome(
                question,
                reply(found),
                reply(found.stream()
                        .filter(value -> !question.answers().contains(value.getKey()))
                        .toList()));
    }

    private static Reply reply(List<Map.Entry<String, Double>> found) {
        return new Reply(
                found.stream().map(Map.Entry::getKey).toList(),
                found.isEmpty() ? 0 : found.getFirst().getValue(),
                null);
    }

    /** Whether a right answer is among the first few. */
    public boolean hitWithin(int first) {
        return stored.values().stream().limit(first).anyMatch(question.answers()::contains);
    }
}
