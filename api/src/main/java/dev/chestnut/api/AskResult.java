package dev.chestnut.api;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The answer to a question, or else what has to be settled first.
 *
 * @param schema the table that the model chose
 * @param query the GraphQL that ran. Beside {@code questions} it did not run, and is null if none could be written
 * @param data what the query gave; null if it did not run
 * @param values the stored values that the question's texts were taken for
 * @param questions empty unless Chestnut is unsure
 * @param warnings what the answer leaves out
 */
public record AskResult(
        @Nullable String schema,
        @Nullable String query,
        @Nullable Map<String, Object> data,
        List<Value> values,
        List<Question> questions,
        List<String> warnings) {

    /**
     * @param stored every spelling of the one value that was meant
     * @param score as from a search
     */
    public record Value(String field, String text, List<String> stored, double score) {}

    /** @param candidates the stored values that may be meant, if the doubt is about a value */
    public record Question(String text, List<Candidate> candidates) {}

    public record Candidate(String field, String value, long rowCount) {}
}
