package dev.chestnut.server.v1;

import static dev.chestnut.server.v1.V1Api.COLLECTION;
import static io.javalin.http.HandlerType.DELETE;
import static io.javalin.http.HandlerType.GET;
import static io.javalin.http.HandlerType.POST;
import static io.javalin.http.HandlerType.PUT;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.Config;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
import dev.chestnut.api.Schemas;
import dev.chestnut.server.http.Arguments;
import dev.chestnut.server.http.Call;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Routes;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongBiFunction;

/** A tenant's status, collections, schemas and config. */
final class CatalogRoutes {
    private static final String SCHEMA = "/v1/schemas/{schema}";
    private static final String MAX_ROWS = "max_rows";
    private static final String CONFIG_VALUE = "/v1/config/{type}/{key}";

    private final Chestnut chestnut;
    private final Schemas schemas;
    private final Config config;

    record SavedSchema(
            @JsonUnwrapped Schema schema,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<String> warnings) {}

    CatalogRoutes(Chestnut chestnut) {
        this.chestnut = chestnut;
        this.schemas = chestnut.schemas();
        this.config = chestnut.config();
    }

    void addTo(Routes routes) {
        routes.forReaders(GET, "/v1/status", call -> call.reply(chestnut.status(call.tenant())));
        addCollections(routes);
        addSchemas(routes);
        addConfig(routes);
    }

    private void addCollections(Routes routes) {
        routes.forReaders(
                GET,
                "/v1/collections",
                call -> call.reply(Map.of("collections", chestnut.collections().list(call.tenant()))));
        routes.forWriters(PUT, COLLECTION, this::putCollection);
        addDeletion(
                routes, COLLECTION, (call, maxRows) -> chestnut.collections().delete(call.scope(), maxRows));
        routes.forWriters(POST, COLLECTION + "/rejections", this::keepRejections);
        routes.forWriters(DELETE, COLLECTION + "/rejections", call -> {
            chestnut.rejections().clear(call.scope());
            call.replyWithNothing();
        });
    }

    private void addSchemas(Routes routes) {
        routes.forReaders(GET, "/v1/schemas", call -> call.reply(Map.of("schemas", schemas.list(call.tenant()))));
        routes.forReaders(GET, SCHEMA, call -> call.reply(schemas.get(call.tenant(), call.path("schema"))));
        routes.forWriters(PUT, SCHEMA, Set.of("etag", "yes", "dry_run", "lenient"), this::putSchema);
        addDeletion(routes, SCHEMA, (call, maxRows) -> schemas.delete(call.tenant(), call.path("schema"), maxRows));
        routes.forReaders(GET, SCHEMA + "/definition", call -> {
            String definition = schemas.definition(call.tenant(), call.path("schema"));
            call.output(Json.MEDIA_TYPE).write(definition.getBytes(UTF_8));
        });
        routes.forWriters(DELETE, SCHEMA + "/definition", call -> {
            schemas.undefine(call.tenant(), call.path("schema"));
            call.replyWithNothing();
        });
        addDeletion(
                routes,
                COLLECTION + "/schemas/{schema}",
                (call, maxRows) -> schemas.deleteRows(call.scope(), call.path("schema"), maxRows));
    }

    private void addConfig(Routes routes) {
        routes.forReaders(
                GET,
                "/v1/config",
                call -> call.reply(
                        Map.of("version", config.version(call.tenant()), "types", config.types(call.tenant()))));
        routes.forReaders(
                GET,
                "/v1/config/{type}",
                call -> call.reply(Map.of("keys", config.keys(call.tenant(), call.path("type")))));
        routes.forReaders(GET, CONFIG_VALUE, this::getConfig);
        routes.forWriters(PUT, CONFIG_VALUE, this::putConfig);
        routes.forWriters(DELETE, CONFIG_VALUE, call -> {
            config.delete(call.tenant(), call.path("type"), call.path("key"));
            call.replyWithNothing();
        });
    }

    private void putSchema(Call call) throws IOException {
        SchemaRequest request = SchemaRequest.of(call.path("schema"), call.body())
                .withEtag(call.context().queryParam("etag"))
                .withYes(call.isSet("yes"))
                .withDryRun(call.isSet("dry_run"))
                .withLenient(call.isSet("lenient"));
        SchemaResult result = schemas.put(call.tenant(), request);
        call.reply(new SavedSchema(result.schema(), result.warnings()));
    }

    private void putCollection(Call call) throws IOException {
        Arguments body = call.arguments();
        String id = call.path("collection");
        CollectionInfo collection = body.with("id", id)
                .with("name", body.optionalText("name").orElse(id))
                .as(CollectionInfo.class);
        chestnut.collections().put(call.tenant(), collection);
        call.reply(collection);
    }

    private void keepRejections(Call call) throws IOException {
        Arguments body = call.arguments();
        String schema = body.text("schema");
        List<Rejections.Entry> entries = body.list("entries", Rejections.Entry.class);
        body.refuseOthers();
        chestnut.rejections().keep(call.scope(), schema, entries);
        call.replyWithNothing();
    }

    private void getConfig(Call call) throws IOException {
        String type = call.path("type");
        String key = call.path("key");
        String value = config.get(call.tenant(), type, key)
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        "No config of type " + Json.text(type) + " has the key " + Json.text(key) + "."));
        call.reply(Map.of("value", value));
    }

    private void putConfig(Call call) throws IOException {
        Arguments body = call.arguments();
        String value = body.text("value");
        body.refuseOthers();
        config.put(call.tenant(), call.path("type"), call.path("key"), value);
        call.replyWithNothing();
    }

    private static void addDeletion(Routes routes, String path, ToLongBiFunction<Call, Long> deletion) {
        routes.forWriters(
                DELETE,
                path,
                Set.of(MAX_ROWS),
                call -> call.reply(Map.of("deleted", deletion.applyAsLong(call, maxRows(call)))));
    }

    private static long maxRows(Call call) {
        if (!call.context().queryParamMap().containsKey(MAX_ROWS)) {
            return Long.MAX_VALUE;
        }
        try {
            return Long.parseLong(String.join(",", call.context().queryParams(MAX_ROWS)));
        } catch (NumberFormatException e) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "\"max_rows\" must be one whole number.", e);
        }
    }
}
