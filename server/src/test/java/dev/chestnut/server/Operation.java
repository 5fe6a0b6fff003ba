package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** An operation of the OpenAPI document, with a call that succeeds on a tenant that has streets and a config item. */
record Operation(String method, String path, JsonNode description) {
    private static final String MATCH = "'schema': 'streets', 'on': [{'column': 'name', 'field': 'street_name'}]";

    static JsonNode document() {
        try (InputStream in = ChestnutServer.class.getResourceAsStream("openapi.json")) {
            return ServerTest.JSON.readTree(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Operation> all() {
        List<Operation> all = new ArrayList<>();
        document()
                .get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, description) -> {
                    if (description.has("operationId")) {
                        all.add(new Operation(method.toUpperCase(Locale.ROOT), path, description));
                    }
                }));
        return all;
    }

    String id() {
        return description.get("operationId").asText();
    }

    boolean isPublic() {
        return description.has("security") && description.get("security").isEmpty();
    }

    boolean writes() {
        return description.path("x-needs-write-access").asBoolean();
    }

    Request example(ServerTest test, String tenant, String keyId) {
        String filled = path.replace("{collection}", "geo")
                .replace("{schema}", "streets")
                .replace("{type}", "prompt")
                .replace("{key}", "greeting")
                .replace("{id}", keyId);
        String query = switch (id()) {
            case "queryByUrl" -> "&query=%7Bstreets%7Bstreet_name%7D%7D";
            case "previewEntity" -> "&id=s1";
            case "suggestEntity" -> "&prefix=s1";
            default -> "";
        };
        if (path.contains("{review}")) {
            filled = filled.replace("{review}", review(test, new Scope(tenant, "geo")));
        }
        Request request = test.request(method, filled + "?tenant=" + tenant + query);
        return switch (id()) {
            case "load", "readColumns" -> request.upload("more.csv", "name\nOAK LN\n", "{}");
            case "putDecisionsFile" -> request.upload("none.jsonl", "", "{}");
            case "matchFile", "reviewMatch" -> request.upload("asked.csv", "name\nElm Court\n", "{" + MATCH + "}");
            default -> request.body(exampleBody());
        };
    }

    /** The id of a new review, if the tenant has streets to review. */
    private static String review(ServerTest test, Scope scope) {
        if (test.engine.status(scope.tenant()).tables().isEmpty()) {
            return "none";
        }
        Input file = Input.of("asked.csv", new ByteArrayInputStream("street_name\nElm Court\n".getBytes(UTF_8)));
        MatchFileRequest request = MatchFileRequest.of(MatchRequest.of("streets"), FileFormat.CSV);
        return test.engine
                .reviews()
                .startMatch(scope, request, file, "", Progress.NONE)
                .id();
    }

    String exampleBody() {
        return ServerTest.json(
                switch (id()) {
                    case "query" -> "{'query': '{ streets { street_name } __schema { types { name } } }'}";
                    case "ask" -> "{'question': 'How long is Elm Court?'}";
                    case "suggest" -> "{'text': 'el'}";
                    case "search" -> "{'text': 'Elm Court', 'explain': true}";
                    case "nearest" -> "{'schema': 'streets', 'vectors': [" + Collections.nCopies(384, 0.05) + "]}";
                    case "match" -> "{" + MATCH + ", 'explain': true, 'rows': [{'name': 'Elm Court'}]}";
                    case "write" ->
                        "{'schema': 'streets', 'rows': [{'id': 's1'}, {'length': 'far'}], 'skip_bad_rows': true}";
                    case "delete" -> "{'schema': 'streets', 'where': {}}";
                    case "export", "duplicates", "duplicatesFile" -> "{'schema': 'streets'}";
                    case "putDecisions" ->
                        "{'decisions': [{'input': {'street_name': 'Elm'}, 'row': {'street_name': 'ELM CT'}, 'same': true}]}";
                    case "deleteDecisions" -> "{'ids': ['i00']}";
                    case "reviewDuplicates" -> "{'schema': 'streets'}";
                    case "answerReview" -> "{'item': 0, 'pick': 0}";
                    case "acceptReview" -> "{'min_score': 0.5}";
                    case "undoReview" -> "{'step': 1}";
                    case "exportReview" -> "{'format': 'csv'}";
                    case "embed" -> "{'texts': ['elm']}";
                    case "keepRejections" ->
                        "{'schema': 'streets', 'entries': [{'row': '{}', 'reason': 'It is empty.'}]}";
                    case "mcp" ->
                        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'describe_tables'}}";
                    case "reconcile" -> "queries={'q0': {'query': 'Elm Court'}}";
                    case "putSchema" -> ServerTest.STREETS;
                    case "putConfig" -> "{'value': 'changed'}";
                    default -> description.has("requestBody") ? "{}" : "";
                });
    }

    @Override
    public String toString() {
        return method + " " + path;
    }
}
