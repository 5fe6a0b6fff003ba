package dev.chestnut.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Test;

class OpenApiTest extends ServerTest {
    private static final JsonNode DOCUMENT = Operation.document();

    @Override
    protected boolean embeds() {
        return true;
    }

    @Test
    void describesEveryRouteAndNoOther() {
        assertThat(get("/openapi.json").json()).isEqualTo(DOCUMENT);
        assertThat(server.routes().stream().filter(route -> !route.matches("\\w+ /(|api/.*|console/.*)")))
                .containsExactlyInAnyOrderElementsOf(
                        Operation.all().stream().map(Operation::toString).toList());
        assertThat(DOCUMENT.findValuesAsText("$ref"))
                .allMatch(ref -> DOCUMENT.at(ref.substring(1)).isObject());
        assertThat(DOCUMENT.at("/components/schemas/Error/properties/error/properties/code/enum")
                        .valueStream()
                        .map(JsonNode::asText))
                .containsExactlyInAnyOrderElementsOf(
                        Arrays.stream(ErrorCode.values()).map(ErrorCode::id).toList());
    }

    @Test
    void everyOperationAnswersAsDescribed() {
        String owner = RunningServer.find(folder.resolve("data")).orElseThrow().token();
        for (Operation operation : Operation.all()) {
            String tenant = operation.writes() ? operation.id() : "reader";
            storeStreets(new Scope(tenant, "geo"), "ELM CT");
            engine.config().put(tenant, "prompt", "greeting", "hello");
            engine.rejections()
                    .keep(new Scope(tenant, "geo"), "streets", List.of(new Rejections.Entry("1", "No row.")));
            String keyId = engine.keys().create(tenant, "", false).key().id();

            Reply reply = operation.example(this, tenant, keyId).key(owner).send();

            JsonNode described = operation.description().at("/responses/" + reply.status());
            assertThat(described.isObject())
                    .as("%s answered %s", operation, reply)
                    .isTrue();
            if (reply.status() != 204) {
                JsonNode content = described
                        .get("content")
                        .get(reply.header("Content-Type").replaceFirst(";.*", ""));
                assertThat(content).as("%s answered %s", operation, reply).isNotNull();
                if (content.has("schema")) {
                    check(reply.json(), content.get("schema"), operation.toString());
                }
            }
        }
    }

    /** The server lists the keys that it knows when it refuses one. */
    @Test
    void requestsTakeTheKeysDescribed() {
        int checked = 0;
        for (Operation operation : Operation.all()) {
            JsonNode content = operation.description().at("/requestBody/content");
            boolean isUpload = content.has("multipart/form-data");
            JsonNode schema = resolve(
                    isUpload
                            ? content.at("/multipart~1form-data/schema/properties/options")
                            : content.at("/application~1json/schema"));
            if (!schema.path("additionalProperties").asBoolean(true)) {
                Request request = request(operation.method(), operation.path().replaceAll("[{}]", ""));
                ObjectNode body = (ObjectNode)
                        (isUpload
                                ? tree(schema.at("/properties/schema").isObject() ? "{'schema': 's'}" : "{}")
                                : parse(operation.exampleBody()));
                String stray = body.put("stray", 1).toString();
                String message = (isUpload ? request.upload("a.csv", "a\n1\n", stray) : request.body(stray))
                        .send()
                        .error(400, "invalid_request");
                assertThat(message.replaceFirst(".*These are: (.*)\\.", "$1").split(", ", -1))
                        .as(operation.toString())
                        .containsExactlyInAnyOrderElementsOf(schema.get("properties")::fieldNames);
                checked++;
            }
        }
        assertThat(checked).isGreaterThan(10);
    }

    /** Stricter than JSON Schema, which would let a reply hold keys that are not described. */
    private static void check(JsonNode value, JsonNode reference, String where) {
        JsonNode schema = resolve(reference);
        if (schema.has("oneOf")) {
            if (!value.isNull()) {
                check(value, schema.at("/oneOf/0"), where);
            }
            return;
        }
        String type = value.getNodeType().name().toLowerCase(Locale.ROOT);
        String types = schema.get("type").toString().replace("integer", value.isIntegralNumber() ? "number" : "");
        assertThat(types).as(where).contains(type);
        if (schema.has("enum")) {
            assertThat(schema.get("enum")).as(where).contains(value);
        }
        if (value.isArray()) {
            value.forEach(item -> check(item, schema.get("items"), where + "[]"));
        } else if (value.isObject() && schema.has("properties")) {
            assertThat(schema.path("required")).as(where).allMatch(name -> value.has(name.asText()));
            value.forEachEntry((name, part) -> {
                assertThat(schema.get("properties").has(name))
                        .as("%s describes %s", where, name)
                        .isTrue();
                check(part, schema.get("properties").get(name), where + "." + name);
            });
        }
    }

    private static JsonNode resolve(JsonNode schema) {
        return schema.has("$ref") ? DOCUMENT.at(schema.get("$ref").asText().substring(1)) : schema;
    }
}
