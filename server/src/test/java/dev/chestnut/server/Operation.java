package dev.chestnut.server;

import com.fasterxml.jackson.databind.JsonNode;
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
        String query = id().equals("queryByUrl") ? "&query=%7Bstreets%7Bstreet_name%7D%7D" : "";
        Request request = test.request(method, filled + "?tenant=" + tenant + query);
        return switch (id()) {
            case "load", "readColumns" -> request.upload("more.csv", "name\nOAK LN\n", "{}");
            case "matchFile" -> request.upload("asked.csv", "name\nElm Court\n", "{" + MATCH + "}");
            default -> request.body(exampleBody());
        };
    }

    String exampleBody() {
        return ServerTest.json(
                switch (id()) {
                    case "query" -> "{'query': '{ streets { street_name } __schema { types { name } } }'}";
                    case "search" -> "{'text': 'Elm Court', 'explain': true}";
                    case "nearest" -> "{'schema': 'streets', 'vectors': [" + Collections.nCopies(384, 0.05) + "]}";
                    case "match" -> "{" + MATCH + ", 'rows': [{'name': 'Elm Court'}]}";
                    case "write" ->
                        "{'schema': 'streets', 'rows': [{'id': 's1'}, {'length': 'far'}], 'skip_bad_rows': true}";
                    case "delete" -> "{'schema': 'streets', 'where': {}}";
                    case "export" -> "{'schema': 'streets'}";
                    case "embed" -> "{'texts': ['elm']}";
                    case "keepRejections" ->
                        "{'schema': 'streets', 'entries': [{'row': '{}', 'reason': 'It is empty.'}]}";
                    case "mcp" ->
                        "{'jsonrpc': '2.0', 'id': 1, 'method': 'tools/call', 'params': {'name': 'describe_tables'}}";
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
