package dev.chestnut.server.trustgraph;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A flow's services for questions: {@code nlp-query} writes the GraphQL, and {@code structured-query} runs it too. */
record QuestionServices(Chestnut chestnut, SharedSchemas sharedSchemas) {

    /** @param confidence the lowest score among the values that were resolved */
    record Written(
            @Nullable String graphqlQuery,
            Map<String, String> variables,
            List<String> detectedSchemas,
            double confidence,
            List<String> warnings) {}

    record Answered(
            @Nullable Map<String, Object> data,
            List<String> errors,
            @Nullable String graphqlQuery,
            List<String> warnings) {}

    /** Its callers run whatever query they are given, so one that is in doubt is an error. */
    Written nlpQuery(Sender sender, Arguments request) {
        int limit = request.optional("max_results", Integer.class)
                .filter(given -> given != 0)
                .orElse(AskRequest.DEFAULT_LIMIT);
        AskResult result = ask(
                sender,
                request,
                AskRequest.of(request.text("question")).withLimit(limit).withQueryOnly());
        if (!result.questions().isEmpty()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, String.join(" ", questions(result)));
        }
        return new Written(
                result.query(),
                Map.of(),
                List.of(Objects.requireNonNull(result.schema())),
                result.values().stream()
                        .mapToDouble(AskResult.Value::score)
                        .min()
                        .orElse(1),
                result.warnings());
    }

    Answered structuredQuery(Sender sender, Arguments request) {
        AskResult result = ask(sender, request, AskRequest.of(request.text("question")));
        return new Answered(result.data(), questions(result), result.query(), result.warnings());
    }

    private AskResult ask(Sender sender, Arguments request, AskRequest question) {
        sharedSchemas.lendTo(sender);
        return chestnut.ask(sender.scope(request), question);
    }

    private static List<String> questions(AskResult result) {
        return result.questions().stream()
                .map(question -> question.candidates().isEmpty()
                        ? question.text()
                        : question.candidates().stream()
                                .map(candidate -> candidate.field() + " " + Json.text(candidate.value()))
                                .collect(joining(", ", question.text() + " Stored: ", ".")))
                .toList();
    }
}
