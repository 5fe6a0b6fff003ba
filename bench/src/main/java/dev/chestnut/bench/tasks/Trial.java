package dev.chestnut.bench.tasks;

import dev.chestnut.api.Verdict;
import java.util.Objects;

/**
 * One question put to a table that lacks half of its task's answers.
 *
 * @param stored whether the table still has an answer to it
 * @param right whether one came first
 * @param first the value that did, or nothing
 */
public record Trial(String query, boolean stored, boolean right, String first, double score, Verdict verdict) {

    public static Trial of(Task.Question question, boolean stored, Outcome.Reply reply) {
        String first = reply.values().isEmpty() ? "" : reply.values().getFirst();
        return new Trial(
                question.text(),
                stored,
                question.answers().contains(first),
                first,
                reply.score(),
                Objects.requireNonNull(reply.verdict()));
    }
}
