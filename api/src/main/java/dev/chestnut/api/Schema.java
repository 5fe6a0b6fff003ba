package dev.chestnut.api;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/**
 * Named fields and indexes.
 *
 * @param key the fields that identify a row, in the order of its id's parts; empty when rows have no key
 * @param indexes all of them, the key's included
 * @param synonyms groups of words or phrases that mean the same
 * @param inferred whether loads may grow it, as they do one that a load made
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

    /** A digest of all that this schema says, by which a copy is known to be stale. */
    public String etag() {
        // Copies that were saved before fields had references keep their etag.
        String said = toString().replace(", references=null]", "]");
        return UUID.nameUUIDFromBytes(said.getBytes(StandardCharsets.UTF_8)).toString();
    }

    public Optional<Field> field(String fieldName) {
        return fields.stream().filter(field -> field.name().equals(fieldName)).findFirst();
    }
}
