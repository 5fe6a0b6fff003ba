package dev.chestnut.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.SearchReport;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = Commands.ROW_EMBEDDINGS,
        description = "Find the index values nearest to a text, or to vectors that you made.",
        footer = Commands.ROW_EMBEDDINGS + " --text \"Chestnut Street\" --schema streets --format json")
final class RowEmbeddingsCommand implements Subcommand {
    private final Session session;

    @Option(
            names = "--text",
            paramLabel = "TEXT",
            description = "What to look for. Ranked as \"chestnut search\" does.")
    private @Nullable String text;

    @Option(
            names = "--vectors",
            paramLabel = "FILE",
            description = "JSON with a vector, or a list of them, from the table's model. Ranked by cosine.")
    private @Nullable String vectors;

    @Option(names = "--schema", paramLabel = "NAME", description = "The table. --text searches all without it.")
    private @Nullable String schema;

    @Option(names = "--index", paramLabel = "F[,F]", description = "The fuzzy index to search (default: all).")
    private @Nullable String index;

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "The most matches for the text or each vector (default: 10).")
    private int limit = SearchRequest.DEFAULT_LIMIT;

    RowEmbeddingsCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        Arguments.atLeast(1, "--limit", limit);
        if (text != null && vectors == null) {
            print(byText(text), printer);
        } else if (vectors != null && text == null) {
            print(byVectors(readVectors(vectors)), printer);
        } else {
            throw new UsageException("Give either --text TEXT or --vectors FILE.");
        }
        return ExitCode.OK;
    }

    private List<Match> byText(String wanted) {
        SearchRequest request = SearchRequest.of(wanted)
                .withSchema(schema)
                .withIndex(index)
                .withLimit(limit)
                .withRows(0);
        SearchResult result = session.read(chestnut -> chestnut.search(session.scope(), request));
        result.warnings().forEach(session.terminal()::warn);
        return result.matches();
    }

    private List<Match> byVectors(List<float[]> wanted) {
        Scope scope = session.scope();
        return session.read(chestnut -> chestnut.nearest(
                scope,
                NearestRequest.of(wanted, Tables.namedOrOnly(chestnut, scope, schema), limit)
                        .withIndex(index)));
    }

    /** Takes one vector, a list of them, or the reply of the embeddings service, which has them under "vectors". */
    private List<float[]> readVectors(String file) throws IOException {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(session.files().text(file));
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA, file + " is not valid JSON: " + Arguments.fault(e) + ".", e);
        }
        JsonNode list = json.has("vectors") ? json.get("vectors") : json;
        List<float[]> read = new ArrayList<>();
        for (JsonNode vector : list.isArray() && list.path(0).isArray() ? list : List.of(list)) {
            if (!vector.isArray() || vector.isEmpty() || !vector.valueStream().allMatch(JsonNode::isNumber)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_DATA, file + " must hold lists of numbers, such as [[0.12, -0.4]].");
            }
            read.add(Json.MAPPER.treeToValue(vector, float[].class));
        }
        return read;
    }

    private static void print(List<Match> matches, Printer printer) {
        List<Map<String, @Nullable Object>> rows = matches.stream()
                .map(match -> printer.format() == Format.TABLE
                        ? SearchReport.value(match).put("score", SearchReport.rounded(match.score()))
                        : SearchReport.value(match))
                .map(Entries::toMap)
                .toList();
        if (printer.format() == Format.JSON) {
            printer.json(Map.of("matches", rows));
        } else {
            printer.rows(List.of("score", "text", "schema_name", "index_name"), rows);
        }
        if (rows.isEmpty()) {
            printer.terminal().note("No match.");
        }
    }
}
