package dev.chestnut.core.schema;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.Field;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import java.util.List;

/** Writes a schema as JSON that {@link SchemaReader} reads back, and that TrustGraph understands as far as it can. */
public final class SchemaWriter {
    private SchemaWriter() {}

    public static String write(Schema schema) {
        ObjectNode root = Json.MAPPER.createObjectNode().put("name", schema.name());
        if (!schema.description().isEmpty()) {
            root.put("description", schema.description());
        }
        ArrayNode fields = root.putArray("fields");
        schema.fields().forEach(field -> writeField(fields.addObject(), field, schema));

        IndexDefinition keyIndex = new IndexDefinition(schema.key(), false);
        for (IndexDefinition index : schema.indexes()) {
            boolean single = index.fields().size() == 1;
            boolean saidByFields = index.equals(keyIndex) || (single && index.fuzzy());
            if (!saidByFields) {
                root.withArrayProperty(index.fuzzy() ? "indexes" : "query-indexes")
                        .addPOJO(single ? index.name() : index.fields());
            }
        }
        if (!schema.synonyms().isEmpty()) {
            root.putPOJO("synonyms", schema.synonyms());
        }
        return Json.write(root);
    }

    private static void writeField(ObjectNode node, Field field, Schema schema) {
        node.put("name", field.name()).put("type", field.type().id());
        if (!field.label().equals(field.name())) {
            node.put("label", field.label());
        }
        if (!field.description().isEmpty()) {
            node.put("description", field.description());
        }
        if (schema.key().contains(field.name())) {
            node.put("primary_key", true);
        }
        if (schema.indexes().contains(new IndexDefinition(List.of(field.name()), true))) {
            node.put("indexed", true);
        }
        if (field.references() != null) {
            node.put("references", field.references());
        }
        if (field.required()) {
            node.put("required", true);
        }
        if (!field.allowed().isEmpty()) {
            node.putPOJO("enum", field.allowed());
        }
    }
}
