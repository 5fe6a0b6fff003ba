package dev.chestnut.bench.questions;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.Lists;
import com.google.common.collect.Multiset;
import com.google.common.hash.Hashing;
import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.LanguageModel;
import dev.chestnut.graphql.ask.Asker;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Scores {@code ask} with and without value resolution, on the same plans. An answer is right if it has SQLite's rows
 * and columns, in its order if the question ranks. Further columns do no harm.
 *
 * @param replies a folder that keeps each reply of the model, so that it is asked nothing twice
 */
record AskScore(Chestnut chestnut, SqliteAnswers sqlite, LanguageModel model, Path replies) {
    private enum Outcome {
        RIGHT,
        ASKED_BACK,
        CONFIDENTLY_WRONG,
        FAILED
    }

    void print(JsonNode questions, PrintWriter out) throws IOException, SQLException {
        Files.createDirectories(replies);
        List<Multiset<Outcome>> counts = List.of(HashMultiset.create(), HashMultiset.create());
        for (JsonNode question : questions) {
            out.println(question.path("question").asText());
            out.println("  with resolution, " + score(question, true, counts.getFirst()));
            out.println("  without, " + score(question, false, counts.getLast()));
            out.flush();
        }
        out.println("\n| | with resolution | without |\n|---|--:|--:|");
        for (Outcome outcome : Outcome.values()) {
            out.println("| " + label(outcome) + " | " + counts.getFirst().count(outcome) + " | "
                    + counts.getLast().count(outcome) + " |");
        }
    }

    private String score(JsonNode question, boolean resolves, Multiset<Outcome> counts) throws SQLException {
        AskResult result;
        try {
            result = new Asker(chestnut, this::replyOnce, resolves)
                    .ask(Scope.DEFAULT, AskRequest.of(question.path("question").asText()));
        } catch (ChestnutException e) {
            counts.add(Outcome.FAILED);
            return "failed: " + e.getMessage();
        }
        String query = result.query();
        boolean right = query != null
                && isRight(
                        question,
                        chestnut.query(Scope.DEFAULT, QueryRequest.of(query)).data());
        Outcome outcome =
                result.data() == null ? Outcome.ASKED_BACK : right ? Outcome.RIGHT : Outcome.CONFIDENTLY_WRONG;
        counts.add(outcome);
        return label(outcome) + (right && outcome != Outcome.RIGHT ? ", though its query was right: " : ": ")
                + String.join(" ", Lists.transform(result.questions(), AskResult.Question::text)) + " "
                + (query == null ? "" : query);
    }

    private boolean isRight(JsonNode question, @Nullable Map<String, Object> data) throws SQLException {
        String sql = question.path("sql").asText();
        List<List<String>> expected = Lists.transform(sqlite.rows(sql), QuestionsCommand::rounded);
        JsonNode json = Json.MAPPER.valueToTree(data == null ? Map.of() : data);
        // The group of the rows that have no value is neither asked for nor wrong.
        List<List<String>> given = json.valueStream()
                .flatMap(JsonNode::valueStream)
                .filter(row -> !row.at("/key/0").isNull())
                .map(row ->
                        QuestionsCommand.rounded(QuestionsCommand.leaves(row).toList()))
                .toList();
        if (given.size() != expected.size()) {
            return false;
        }
        boolean ranked = sql.contains(" DESC");
        List<List<String>> shown = columns(given, ranked);
        List<List<String>> wanted = columns(expected, ranked);
        return question.path("any_column").asBoolean()
                ? wanted.stream().anyMatch(shown::contains)
                : shown.containsAll(wanted);
    }

    private static List<List<String>> columns(List<List<String>> rows, boolean ranked) {
        return IntStream.range(0, rows.stream().mapToInt(List::size).min().orElse(0))
                .mapToObj(column -> rows.stream().map(row -> row.get(column)))
                .map(cells -> (ranked ? cells : cells.sorted()).toList())
                .toList();
    }

    private String replyOnce(List<LanguageModel.Message> messages, Map<String, ?> jsonSchema) {
        Path file = replies.resolve(Hashing.sha256().hashString(messages.toString(), UTF_8) + ".json");
        try {
            if (!Files.exists(file)) {
                Files.writeString(file, model.reply(messages, jsonSchema));
            }
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String label(Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
}
