package dev.chestnut.core.schema;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads and checks a schema's JSON: TrustGraph's form, with Chestnut's additions.  */
public final class SchemaReader {
    public static final int MAX_FIELDS = 20_000;
    public static final int MAX_LENGTH = 8 << 20;

    private static final List<String> TYPES =
            Stream.of(FieldType.values()).map(FieldType::id).toList();
    private static final List<String> KEYS =
            List.of("description", "indexes", "query-indexes", "vector-indexes", "synonyms");
    private static final List<String> FIELD_KEYS = List.of(
            "type", "label", "description", "required", "enum", "primary_key", "indexed", "renamed_from", "references");

    /**
     * What a schema's JSON says.
     *
     * @param renamedFrom each renamed field's former name, by its present one
     * @param slips the types that are not known, and the keys that look misspelt. TrustGraph passes over both
     */
    public record Parsed(Schema schema, Map<String, String> renamedFrom, List<String> slips) {}

    private final String name;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<String> key = new ArrayList<>();
    private final Map<String, String> renamedFrom = new LinkedHashMap<>();
    private final Set<String> formerNames = new HashSet<>();
    private final List<String> slips = new ArrayList<>();
    private final Map<List<String>, Boolean> fuzzyByFields = new LinkedHashMap<>();

    private SchemaReader(String name) {
        this.name = name;
    }

    public static Parsed read(String name, String json, boolean inferred) {
        return new SchemaReader(Names.check("schema", name)).parse(json, inferred);
    }

    static ObjectNode tree(String name, String json) {
        return new SchemaReader(name).tree(json);
    }

    private Parsed parse(String json, boolean inferred) {
        JsonNode root = tree(json);
        noteMisspeltKeys(root, KEYS);
        List<JsonNode> declared = list(root, "fields");
        if (declared.isEmpty()) {
            throw invalid("it needs \"fields\", such as [{\"name\": \"id\", \"type\": \"string\"}].");
        }
        if (declared.size() > MAX_FIELDS) {
            throw invalid("it has %s fields, and the limit is %s.".formatted(declared.size(), MAX_FIELDS));
        }
        declared.forEach(this::addField);
        if (!key.isEmpty()) {
            addIndex(key, false);
        }
        addIndexes(root, "query-indexes", false);
        addIndexes(root, "vector-indexes", true);
        addIndexes(root, "indexes", true);

        List<IndexDefinition> indexes = fuzzyByFields.entrySet().stream()
                .map(index -> new IndexDefinition(index.getKey(), index.getValue()))
                .sorted(byPlaceOfFields())
                .toList();
        Schema schema = new Schema(
                name,
                text(root, "description", ""),
                List.copyOf(fields.values()),
                key,
                indexes,
                synonyms(root),
                inferred);
        return new Parsed(schema, renamedFrom, slips);
    }

    private ObjectNode tree(String json) {
        if (json.length() > MAX_LENGTH) {
            throw invalid("its JSON is longer than the limit of %s MB.".formatted(MAX_LENGTH >> 20));
        }
        try {
            JsonNode root = Json.MAPPER.readTree(json.startsWith("\uFEFF") ? json.substring(1) : json);
            if (!(root instanceof ObjectNode object)) {
                throw invalid("it must be JSON of the form {\"fields\": [...]}.");
            }
            if (!Names.isWellFormed(root.toString())) {
                throw invalid("it holds half of a surrogate pair, which is not text.");
            }
            return object;
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line %s, column %s".formatted(at.getLineNr(), at.getColumnNr());
            String cause = e.getOriginalMessage()
                    .lines()
                    .findFirst()
                    .orElse("")
                    .replaceFirst(" \\((start marker|for \\w+ starting) at .*", "");
            throw invalid("its JSON is broken%s: %s.".formatted(place, cause));
        }
    }

    private void addField(JsonNode node) {
        String field = text(node, "name", "");
        if (field.isBlank() || field.length() > Names.MAX_LENGTH) {
            throw invalid(
                    "field %s needs a \"name\" of 1 to %s characters.".formatted(fields.size() + 1, Names.MAX_LENGTH));
        }
        if (fields.containsKey(field)) {
            throw invalid("two fields are named \"%s\".".formatted(field));
        }
        noteMisspeltKeys(node, FIELD_KEYS);
        String typeId = text(node, "type", "string");
        if (FieldType.byId(typeId).isEmpty()) {
            slips.add("the type \"%s\" of \"%s\" is not known. %s"
                    .formatted(typeId, field, Suggestions.offer(typeId, TYPES)));
        }
        FieldType type = FieldType.byId(typeId).orElse(FieldType.STRING);
        List<String> allowed = list(node, "enum").stream()
                .map(value -> allowedValue(field, type, value))
                .toList();
        String references = references(field, node);
        fields.put(
                field,
                new Field(
                        field,
                        type,
                        text(node, "label", field),
                        text(node, "description", ""),
                        flag(node, "required"),
                        allowed,
                        references));
        if (references != null) {
            // The rows that reference a row are found through this index.
            addIndex(List.of(field), false);
        }
        if (flag(node, "primary_key")) {
            key.add(field);
        }
        if (flag(node, "indexed")) {
            addIndex(List.of(field), true);
        }
        if (node.hasNonNull("renamed_from")) {
            String former = text(node, "renamed_from", field);
            if (!former.equals(field) && !formerNames.add(former)) {
                throw invalid("two fields are renamed from \"%s\".".formatted(former));
            }
            renamedFrom.put(field, former);
        }
    }

    /** Another program may use this key in its own way, so a stored definition is never refused for it. */
    private @Nullable String references(String field, JsonNode node) {
        String schema = node.path("references").textValue();
        if (schema == null && node.hasNonNull("references")) {
            slips.add("\"references\" of \"%s\" must be the name of a schema.".formatted(field));
        }
        return schema == null || schema.isBlank() ? null : schema;
    }

    /** Other programs add keys of their own, so only one that is nearly ours, where ours is absent, counts. */
    private void noteMisspeltKeys(JsonNode node, List<String> known) {
        node.fieldNames()
                .forEachRemaining(given -> known.stream()
                        .filter(ours -> !known.contains(given) && !node.has(ours) && Suggestions.isSlipFor(given, ours))
                        .findFirst()
                        .ifPresent(ours ->
                                slips.add("the key \"%s\" is not known. Did you mean \"%s\"?".formatted(given, ours))));
    }

    private String allowedValue(String field, FieldType type, JsonNode value) {
        String text = Values.nfc(value.asText());
        if (!value.isValueNode() || value.isNull() || Values.parse(type, text) == null) {
            throw invalid("the enum of \"%s\" holds %s, which is not of type %s.".formatted(field, value, type.id()));
        }
        return text;
    }

    private void addIndexes(JsonNode root, String listName, boolean fuzzy) {
        for (JsonNode index : list(root, listName)) {
            List<String> names = texts(index, listName);
            if (names.size() == 1 && !fields.containsKey(names.getFirst())) {
                // A composite index may also go by its name.
                names = Splitter.on(',').trimResults().splitToList(names.getFirst());
            }
            for (String field : names) {
                if (!fields.containsKey(field)) {
                    throw notAField(name, listName, field, fields.keySet());
                }
            }
            addIndex(names, fuzzy);
        }
    }

    private void addIndex(List<String> names, boolean fuzzy) {
        fuzzyByFields.merge(new IndexDefinition(names, fuzzy).fields(), fuzzy, Boolean::logicalOr);
    }

    /** However the JSON lists its indexes, they come out in one order, so that equal schemas are equal. */
    private Comparator<IndexDefinition> byPlaceOfFields() {
        Map<String, Integer> places = new HashMap<>();
        fields.keySet().forEach(field -> places.put(field, places.size()));
        return Comparator.<IndexDefinition>comparingInt(index -> index.fields().size())
                .thenComparingInt(index -> places.getOrDefault(index.fields().getFirst(), 0))
                .thenComparing(IndexDefinition::name);
    }

    /** Either groups, {@code [["st", "street"]]}, or a word and what else it is called, {@code {"st": ["street"]}}. */
    private List<List<String>> synonyms(JsonNode root) {
        List<List<String>> groups = new ArrayList<>();
        if (root.path("synonyms").isObject()) {
            root.path("synonyms")
                    .properties()
                    .forEach(word -> groups.add(
                            Stream.concat(Stream.of(word.getKey()), texts(word.getValue(), "synonyms").stream())
                                    .toList()));
        } else {
            list(root, "synonyms").forEach(group -> groups.add(texts(group, "synonyms")));
        }
        if (groups.stream().anyMatch(group -> group.size() < 2 || group.stream().anyMatch(String::isBlank))) {
            throw invalid(
                    "each group of \"synonyms\" needs two or more words or phrases, as in [[\"st\", \"street\"]].");
        }
        return groups;
    }

    private List<String> texts(JsonNode node, String listName) {
        List<JsonNode> items = node.isArray() ? Lists.newArrayList(node) : List.of(node);
        if (items.isEmpty() || !items.stream().allMatch(JsonNode::isTextual)) {
            throw invalid("\"%s\" holds %s, where text or a list of texts belongs.".formatted(listName, node));
        }
        return items.stream().map(JsonNode::asText).toList();
    }

    private List<JsonNode> list(JsonNode parent, String property) {
        return Lists.newArrayList(property(parent, property, JsonNode::isArray, "a list"));
    }

    private String text(JsonNode parent, String property, String absent) {
        return property(parent, property, JsonNode::isTextual, "text").asText(absent);
    }

    private boolean flag(JsonNode parent, String property) {
        return property(parent, property, JsonNode::isBoolean, "true or false").asBoolean();
    }

    private JsonNode property(JsonNode parent, String property, Predicate<JsonNode> fits, String expected) {
        JsonNode node = parent.path(property);
        if (parent.hasNonNull(property) && !fits.test(node)) {
            throw invalid("\"%s\" must be %s.".formatted(property, expected));
        }
        return node;
    }

    static ChestnutException notAField(String name, String listName, String field, Collection<String> known) {
        return invalid(
                name,
                "\"%s\" names \"%s\", which is not a field. %s"
                        .formatted(listName, field, Suggestions.offer(field, known)));
    }

    private ChestnutException invalid(String problem) {
        return invalid(name, problem);
    }

    public static ChestnutException invalid(String name, String problem) {
        return new ChestnutException(ErrorCode.INVALID_SCHEMA, "Cannot use the schema \"" + name + "\": " + problem);
    }
}
