package dev.chestnut.api;

import java.util.List;
import java.util.Optional;

/**
 * Named fields and indexes.
 *
 * @param key the fields that identify a row, in the order of its id's parts; empty when rows have no key
 * @param indexes all of them, the key's included
 * @param synonyms groups of words or phrases that mean the same
 * @param inferred whether a load made it, and so later loads may grow it
 */
public record Schema(
        String name,
        String description,
        List<Field> fields,
        List<String> key,
        List<IndexDefinition> indexes,
        List<List<String>> synonyms,
        boolean inferred) {
    public Schema {
        fields = List.copyOf(fields);
        key = List.copyOf(key);
        indexes = List.copyOf(indexes);
        synonyms = synonyms.stream().map(List::copyOf).toList();
    }

    public Optional<Field> field(String fieldName) {
        return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
    }
}
