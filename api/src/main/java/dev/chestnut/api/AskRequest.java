package dev.chestnut.api;

import org.jspecify.annotations.Nullable;

/**
 * A question in a person's own words.
 *
 * @param schema the table that it is about; null leaves the choice to the model
 * @param limit the most rows or groups in the answer
 * @param queryOnly whether to write the GraphQL and not run it. It may then be about a table of any collection
 */
public record AskRequest(String question, @Nullable String schema, int limit, boolean queryOnly) {
    public static final int DEFAULT_LIMIT = 100;

    public static AskRequest of(String question) {
        return new AskRequest(question, null, DEFAULT_LIMIT, false);
    }

    public AskRequest withSchema(@Nullable String schema) {
        return new AskRequest(question, schema, limit, queryOnly);
    }

    public AskRequest withLimit(int limit) {
        return new AskRequest(question, schema, limit, queryOnly);
    }

    public AskRequest withQueryOnly() {
        return new AskRequest(question, schema, limit, true);
    }
}
