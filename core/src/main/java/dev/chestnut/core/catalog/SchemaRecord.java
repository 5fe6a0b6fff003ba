package dev.chestnut.core.catalog;

import static java.util.Objects.requireNonNull;

import dev.chestnut.api.Field;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** A schema's definition, and the storage names of its fields and indexes. */
final class SchemaRecord {
    /** The JSON, as it was put. */
    String definition = "";

    boolean inferred;

    /** True once the definition was removed but the rows were not. */
    boolean hidden;

    /** Storage names by field name, with those of fields that were set aside: out of the definition, but not discarded. */
    final Map<String, String> fields = new LinkedHashMap<>();

    /** The storage names of the key's fields, in the order of a row id's parts. */
    List<String> key = List.of();

    final List<IndexRecord> indexes = new ArrayList<>();

    /** Every storage name that was ever given out. */
    final Set<String> usedFieldNames = new TreeSet<>();

    final Set<String> usedIndexNames = new TreeSet<>();

    /**
     * One index.
     *
     * @param fields storage names, in the order of a value's parts
     */
    record IndexRecord(String storage, List<String> fields, boolean fuzzy) {}

    /** Differs after any change, even one that was undone: a field or index that is made again has a new storage name. */
    String state() {
        return Json.write(List.of(
                definition, fields, indexes.stream().map(IndexRecord::storage).toList()));
    }

    SchemaReader.Parsed parse(String name) {
        return SchemaReader.read(name, definition, inferred);
    }

    Layout layout(String name) {
        Schema schema = parse(name).schema();
        Map<String, Column> byStorage = new LinkedHashMap<>();
        for (Field field : schema.fields()) {
            String storage = requireNonNull(fields.get(field.name()));
            byStorage.put(storage, new Column(field, storage));
        }
        Function<List<String>, List<Column>> columns = names -> names.stream()
                .map(storage -> requireNonNull(byStorage.get(storage)))
                .toList();
        List<String> keyNames = columns.apply(key).stream().map(Column::name).toList();
        return new Layout(
                new Schema(
                        name,
                        schema.description(),
                        schema.fields(),
                        keyNames,
                        schema.indexes(),
                        schema.synonyms(),
                        inferred),
                List.copyOf(byStorage.values()),
                indexes.stream()
                        .map(index -> new Index(index.storage(), columns.apply(index.fields()), index.fuzzy()))
                        .toList());
    }
}
