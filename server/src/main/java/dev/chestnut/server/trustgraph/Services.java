package dev.chestnut.server.trustgraph;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Json;
import java.util.Map;

/** The services by name, as REST and the multiplexed socket both reach them. */
final class Services {
    private static final Map<String, String> ERROR_TYPES = Map.of(
            "embeddings", "embeddings-error",
            "row-embeddings", "row-embeddings-query-error",
            "rows", "rows-query-error",
            "nlp-query", "nlp-query-error",
            "structured-query", "structured-query-error",
            "config", "config-error",
            "collection-management", "request-error");

    private final RowServices rows;
    private final QuestionServices questions;
    private final ConfigService config;
    private final CollectionService collections;
    private final DiagnosisServices diagnosis;

    /** An error as TrustGraph's clients read it, with Chestnut's own code beside it. */
    record Failure(String type, String message, String code) {
        static Failure of(String service, ChestnutException cause) {
            String type = cause.code() == ErrorCode.UNAUTHENTICATED
                    ? "auth-required"
                    : ERROR_TYPES.getOrDefault(service, "gateway-error");
            return new Failure(
                    type, String.valueOf(cause.getMessage()), cause.code().id());
        }
    }

    Services(Chestnut chestnut, SharedSchemas sharedSchemas) {
        rows = new RowServices(chestnut, sharedSchemas);
        questions = new QuestionServices(chestnut, sharedSchemas);
        config = new ConfigService(chestnut.schemas(), chestnut.config());
        collections = new CollectionService(chestnut.collections());
        diagnosis = new DiagnosisServices(chestnut);
    }

    Object answer(String service, Sender sender, Arguments request) {
        return switch (service) {
            case "embeddings" -> rows.embeddings(request);
            case "row-embeddings" -> rows.rowEmbeddings(sender, request);
            case "rows" -> rows.rows(sender, request);
            case "nlp-query" -> questions.nlpQuery(sender, request);
            case "structured-query" -> questions.structuredQuery(sender, request);
            case "config" -> config.answer(sender, request);
            case "collection-management" -> collections.answer(sender, request);
            case "structured-diag" -> diagnosis.structuredDiag(sender, request);
            case "prompt" -> diagnosis.prompt(sender, request);
            default ->
                throw new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        "Chestnut does not offer the service " + Json.text(service)
                                + ". It offers embeddings, row-embeddings, rows, nlp-query, structured-query, structured-diag, prompt, config and collection-management.");
        };
    }
}
