package dev.chestnut.core.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The JSON that a user puts, which may be an edited copy of what Chestnut showed.
 *
 * @param definition what is stored, in the form that TrustGraph reads too. Other JSON is kept to the letter
 * @param etag that of the schema which it was copied from
 * @param inferred whether loads are to grow it, if it says so
 */
public record SchemaCopy(
        String definition, @Nullable String etag, @Nullable Boolean inferred) {
    /** In a stored definition, the etag of the file that it came from, so that the same file can be edited again. */
    private static final String EDITED_FROM = "edited_from";

    public static SchemaCopy of(String name, String json) {
        ObjectNode root = SchemaReader.tree(name, json);
        ObjectNode given = root.deepCopy();
        String etag = root.path("etag").textValue();
        Boolean inferred =
                root.path("inferred").isBoolean() ? root.path("inferred").booleanValue() : null;
        root.remove(List.of("etag", "inferred"));
        followRenames(root);
        boolean hasIndexObjects = root.path("indexes").valueStream().anyMatch(JsonNode::isObject);
        if (root.path("key").isArray() && (etag != null || inferred != null || hasIndexObjects)) {
            rewriteFields(name, root);
            rewriteIndexes(root);
            root.remove(List.of("key", "warnings"));
        } else if (etag != null) {
            root.put(EDITED_FROM, etag);
        }
        return new SchemaCopy(root.equals(given) ? json : Json.write(root), etag, inferred);
    }

    /** Whether a stored definition was put from a copy with this one's etag. */
    public boolean continues(String name, String stored) {
        return etag != null && etag.equals(editedFrom(name, stored)) && etag.equals(editedFrom(name, definition));
    }

    private static @Nullable String editedFrom(String name, String definition) {
        return SchemaReader.tree(name, definition).path(EDITED_FROM).textValue();
    }

    /** The key and the indexes may still name a renamed field as before, unless another field has that name now. */
    private static void followRenames(ObjectNode root) {
        Map<String, String> renames = new HashMap<>();
        for (JsonNode field : root.path("fields")) {
            if (field.path("renamed_from").isTextual() && field.path("name").isTextual()) {
                renames.put(
                        field.path("renamed_from").asText(), field.path("name").asText());
            }
        }
        root.path("fields")
                .forEach(field -> renames.put(
                        field.path("name").asText(), field.path("name").asText()));
        List.of("key", "indexes", "query-indexes", "vector-indexes").forEach(list -> rename(root.path(list), renames));
    }

    private static void rename(JsonNode names, Map<String, String> renames) {
        if (!(names instanceof ArrayNode list)) {
            return;
        }
        for (int i = 0; i < list.size(); i++) {
            JsonNode item = list.get(i);
            if (!item.isTextual()) {
                rename(item.isObject() ? item.path("fields") : item, renames);
                continue;
            }
            // A composite index may go by its name, which lists its fields.
            List<String> parts = renames.containsKey(item.asText())
                    ? List.of(item.asText())
                    : Splitter.on(',').trimResults().splitToList(item.asText());
            List<String> renamed =
                    parts.stream().map(part -> renames.getOrDefault(part, part)).toList();
            if (!renamed.equals(parts)) {
                list.set(i, String.join(",", renamed));
            }
        }
    }

    /** A {@code Schema} lists its key apart from its fields, and calls an enum "allowed". */
    private static void rewriteFields(String name, ObjectNode root) {
        List<ObjectNode> fields = root.path("fields")
                .valueStream()
                .filter(JsonNode::isObject)
                .map(ObjectNode.class::cast)
                .toList();
        for (ObjectNode field : fields) {
            if (field.path("references").isNull()) {
                field.remove("references");
            }
            JsonNode allowed = field.remove("allowed");
            if (allowed != null && !(allowed.isArray() && allowed.isEmpty())) {
                field.set("enum", allowed);
            }
        }
        for (JsonNode part : root.path("key")) {
            Optional<ObjectNode> field = fields.stream()
                    .filter(each -> part.equals(each.get("name")))
                    .findFirst();
            List<String> names =
                    fields.stream().map(each -> each.path("name").asText()).toList();
            field.orElseThrow(() -> SchemaReader.notAField(name, "key", part.asText(), names))
                    .put("primary_key", true);
        }
    }

    /** A {@code Schema} has one list of indexes, which says of each whether it is fuzzy. */
    private static void rewriteIndexes(ObjectNode root) {
        if (root.get("indexes") instanceof ArrayNode indexes) {
            root.remove("indexes");
            for (JsonNode index : indexes) {
                String list = index.isObject() && !index.path("fuzzy").asBoolean() ? "query-indexes" : "indexes";
                JsonNode fields = index.has("fields") ? index.path("fields") : index;
                ArrayNode listed = root.get(list) instanceof ArrayNode given ? given : root.putArray(list);
                listed.add(fields.isArray() && fields.size() == 1 ? fields.path(0) : fields);
            }
        }
    }
}
