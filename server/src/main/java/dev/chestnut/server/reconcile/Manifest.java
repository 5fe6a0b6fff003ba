package dev.chestnut.server.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Guard;
import io.javalin.http.Context;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a table's service offers, at the address by which the caller reached it. */
final class Manifest {
    /** A client takes this many at a time, so that one request stays short. */
    private static final int ADVISED_BATCH_SIZE = 50;

    private Manifest() {}

    static Map<String, Object> of(Call call, Names names) {
        Context request = call.context();
        String scheme = "https".equals(request.header("X-Forwarded-Proto")) ? "https" : "http";
        String url =
                scheme + "://" + request.host() + request.req().getRequestURI().replaceFirst("/$", "");
        String place = parameters(request, "tenant", "collection", "schema");
        String kept = parameters(request, "tenant", "collection", "schema", Guard.KEY_PARAMETER);
        String preview = url + "/preview?" + kept + "id={{id}}";
        // Some clients append their own question mark. The last parameter is there to take it in.
        String query = kept.isEmpty() ? "" : "?" + kept + "_=";

        Map<String, Object> manifest = new LinkedHashMap<>();
        manifest.put("versions", List.of("0.2"));
        manifest.put("name", "%s in %s (Chestnut)".formatted(call.path("schema"), call.path("collection")));
        manifest.put("identifierSpace", url + "/preview?" + place + "id=");
        manifest.put("schemaSpace", url + "/properties" + (place.isEmpty() ? "" : "?" + place));
        manifest.put("defaultTypes", List.of(names.type()));
        manifest.put("batchSize", ADVISED_BATCH_SIZE);
        manifest.put("view", Map.of("url", preview));
        manifest.put("preview", Map.of("url", preview, "width", Preview.WIDTH, "height", Preview.HEIGHT));
        manifest.put(
                "suggest",
                Map.of(
                        "entity", service(url, "/suggest/entity" + query),
                        "property", service(url, "/suggest/property" + query),
                        "type", service(url, "/suggest/type" + query)));
        manifest.put(
                "extend",
                Map.of("propose_properties", service(url, "/properties" + query), "property_settings", List.of()));
        if (call.caller().key() != null) {
            manifest.put("authentication", Map.of("type", "apiKey", "in", "query", "name", Guard.KEY_PARAMETER));
        }
        return manifest;
    }

    private static Map<String, String> service(String url, String path) {
        return Map.of("service_url", url, "service_path", path);
    }

    /** Those that the request has, each followed by an ampersand. */
    private static String parameters(Context request, String... names) {
        return Stream.of(names)
                .flatMap(name -> request.queryParams(name).stream()
                        .limit(1)
                        .map(value -> name + "=" + URLEncoder.encode(value, UTF_8) + "&"))
                .collect(joining());
    }
}
