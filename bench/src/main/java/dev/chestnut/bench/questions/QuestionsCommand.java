package dev.chestnut.bench.questions;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import com.google.common.primitives.Doubles;
import com.knuddels.jtokkit.Encodings;
import com.knuddels.jtokkit.api.Encoding;
import com.knuddels.jtokkit.api.EncodingType;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.bench.Scratch;
import dev.chestnut.embeddings.ChatModel;
import dev.chestnut.runtime.Embedded;
import dev.chestnut.server.mcp.McpStdio;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * Each question starts afresh: {@code describe_tables}, then {@code find_value} if it names a value loosely, then
 * {@code run_graphql} with what was found as {@code $found}. The calls are written out, and no language model runs.
 */
@Command(
        name = "questions",
        description = "Puts 30 questions through MCP, checks the answers against SQLite, and counts calls and tokens.")
public final class QuestionsCommand implements Callable<Integer> {
    private static final int MOST_TOKENS = 2_000;
    private static final ObjectMapper JSON = new ObjectMapper();

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(
            paramLabel = "FOLDER",
            description = "Holds airports.csv, movies.json, sf_restaurants.csv and sf_street_names.csv.")
    private Path folder = Path.of("");

    @Option(names = "--model", description = "The embedding model, or none.")
    private @Nullable String model;

    @Option(names = "--replies", description = "Show each reply on standard error.")
    private boolean showReplies;

    @Option(names = "--language-model", paramLabel = "URL#NAME", description = "Score ask with this model instead.")
    private @Nullable String languageModel;

    @Option(names = "--plans", paramLabel = "FOLDER", description = "Keep that model's replies here, and reuse them.")
    private @Nullable Path plans;

    @Override
    public Integer call() throws IOException, SQLException {
        try (Scratch scratch = Scratch.make();
                Chestnut chestnut = Embedded.builder()
                        .data(scratch.folder().resolve("data"))
                        .model(model)
                        .open();
                SqliteAnswers sqlite = new SqliteAnswers()) {
            Map<Path, LoadOptions.Builder> files = new LinkedHashMap<>();
            files.put(folder.resolve("airports.csv"), LoadOptions.builder().key(List.of("iata")));
            files.put(folder.resolve("movies.json"), LoadOptions.builder());
            files.put(
                    folder.resolve("sf_restaurants.csv"), LoadOptions.builder().key(List.of("business_id")));
            files.put(folder.resolve("sf_street_names.csv"), LoadOptions.builder());
            files.put(
                    Flights.write(scratch.folder().resolve("flights.csv")),
                    LoadOptions.builder()
                            .key(List.of("id"))
                            .references(Map.of("origin", "airports", "destination", "airports")));
            for (Map.Entry<Path, LoadOptions.Builder> file : files.entrySet()) {
                chestnut.load(
                        Scope.DEFAULT,
                        List.of(Input.of(file.getKey())),
                        file.getValue().build(),
                        Progress.NONE);
                sqlite.load(file.getKey());
            }
            JsonNode questions = JSON.readTree(
                    Resources.toByteArray(Resources.getResource(QuestionsCommand.class, "questions.json")));
            if (languageModel == null) {
                return askAll(chestnut, sqlite, questions) ? 0 : 1;
            }
            new AskScore(
                            chestnut,
                            sqlite,
                            ChatModel.at(languageModel, System.getenv()),
                            plans != null ? plans : scratch.folder().resolve("plans"))
                    .print(questions, command.commandLine().getOut());
            return 0;
        }
    }

    private boolean askAll(Chestnut chestnut, SqliteAnswers sqlite, JsonNode questions)
            throws IOException, SQLException {
        Encoding tokenizer = Encodings.newLazyEncodingRegistry().getEncoding(EncodingType.O200K_BASE);
        PrintWriter out = command.commandLine().getOut();
        out.println("| question | calls | tokens | answer |\n|---|--:|--:|---|");
        int passed = 0;
        for (JsonNode question : questions) {
            List<String> replies = ask(chestnut, question);
            List<String> expected = sqlite.rows(question.path("sql").asText()).stream()
                    .flatMap(List::stream)
                    .toList();
            boolean right =
                    !expected.isEmpty() && rounded(valuesOf(replies.getLast())).equals(rounded(expected));
            int tokens =
                    replies.stream().mapToInt(tokenizer::countTokensOrdinary).sum();
            passed += right && tokens <= MOST_TOKENS ? 1 : 0;
            out.printf(
                    Locale.ROOT,
                    "| %s | %d | %,d | %s |%n",
                    question.path("question").asText(),
                    replies.size(),
                    tokens,
                    right ? "right" : "wrong: SQLite gives " + expected);
            if (showReplies) {
                replies.forEach(command.commandLine().getErr()::println);
            }
        }
        out.printf(Locale.ROOT, "%n%d of %d were right within %,d tokens.%n", passed, questions.size(), MOST_TOKENS);
        return passed == questions.size();
    }

    private static List<String> ask(Chestnut chestnut, JsonNode question) throws IOException {
        List<String> replies = new ArrayList<>(List.of(callTool(chestnut, "describe_tables", Map.of())));
        Map<String, JsonNode> variables = new HashMap<>();
        if (question.has("find")) {
            replies.add(callTool(chestnut, "find_value", question.path("find")));
            variables.put(
                    "found", parse(replies.getLast()).at(question.path("take").asText("/matches/0/value")));
        }
        replies.add(callTool(chestnut, "run_graphql", Map.of("query", question.path("query"), "variables", variables)));
        return replies;
    }

    private static String callTool(Chestnut chestnut, String tool, Object arguments) throws IOException {
        String request = JSON.writeValueAsString(Map.of(
                "jsonrpc",
                "2.0",
                "id",
                1,
                "method",
                "tools/call",
                "params",
                Map.of("name", tool, "arguments", arguments)));
        ByteArrayOutputStream reply = new ByteArrayOutputStream();
        new McpStdio(chestnut, Scope.DEFAULT_NAME, null, reply, System.err::println)
                .serve(new ByteArrayInputStream((request + "\n").getBytes(StandardCharsets.UTF_8)));
        return JSON.readTree(reply.toByteArray()).at("/result/content/0/text").asText();
    }

    /** A tool's error is plain text, and holds no values. */
    private static JsonNode parse(String reply) throws IOException {
        return reply.startsWith("{") ? JSON.readTree(reply) : JSON.createObjectNode();
    }

    private static List<String> valuesOf(String reply) throws IOException {
        return leaves(parse(reply).path("data")).toList();
    }

    static Stream<String> leaves(JsonNode node) {
        return node.isValueNode()
                ? Stream.of(node.asText())
                : node.valueStream().flatMap(QuestionsCommand::leaves);
    }

    /** SQLite's fractions are doubles, so numbers are compared to twelve digits. */
    static List<String> rounded(List<String> values) {
        return Lists.transform(values, value -> {
            Double number = Doubles.tryParse(value);
            return number == null ? value : String.format(Locale.ROOT, "%.12g", number);
        });
    }
}
