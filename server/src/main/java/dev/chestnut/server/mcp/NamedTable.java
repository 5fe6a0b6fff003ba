package dev.chestnut.server.mcp;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Schema;
import java.util.List;
import java.util.Map;

/**
 * A table under the names that GraphQL gives it, which are the only ones that a model is shown.
 *
 * @param aggregate the field that aggregates it
 * @param fieldNames by declared name
 * @param references those that its fields hold
 */
record NamedTable(
        String name,
        String aggregate,
        long rows,
        Schema schema,
        Map<String, String> fieldNames,
        List<GraphQlNames.Reference> references) {

    String field(String declared) {
        return fieldNames.getOrDefault(declared, declared);
    }

    boolean holdsText(String graphQlField) {
        return schema.fields().stream()
                .anyMatch(field ->
                        field.type() == FieldType.STRING && field(field.name()).equals(graphQlField));
    }

    String index(List<String> declaredFields) {
        return declaredFields.stream().map(this::field).collect(joining(","));
    }

    List<IndexDefinition> fuzzyIndexes() {
        return schema.indexes().stream().filter(IndexDefinition::fuzzy).toList();
    }

    List<String> searchable() {
        return fuzzyIndexes().stream().map(index -> index(index.fields())).toList();
    }
}
