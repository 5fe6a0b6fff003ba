package dev.chestnut.core.table;

import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Suggestions;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One generation of a table, as the catalog described it at one version. It never changes.
 *
 * @param columns the schema's fields, in order
 * @param indexes all that writes must keep up, those still being backfilled too
 * @param unfilled the storage names of indexes that lack older rows, and so can't answer a query yet
 * @param unspelled the storage names of fuzzy indexes whose older values may not have reached spelling and vectors
 * @param vectors where searches look; null when vectors are off
 * @param nextVectors filled in place of {@code vectors} while the model is being changed
 */
public record Table(
        TableId id,
        int generation,
        long catalogVersion,
        Schema schema,
        List<Column> columns,
        List<Index> indexes,
        Set<String> unfilled,
        Set<String> unspelled,
        @Nullable VectorSpace vectors,
        @Nullable VectorSpace nextVectors) {

    public String name() {
        return id.schema();
    }

    /** The column of a field, or an error that suggests the nearest name. */
    public Column column(String name) {
        for (Column column : columns) {
            if (column.name().equals(name)) {
                return column;
            }
        }
        List<String> names = columns.stream().map(Column::name).toList();
        throw new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                "\"%s\" has no field \"%s\". %s".formatted(name(), name, Suggestions.offer(name, names)));
    }

    /** The key's columns, in the order of a row id's parts. */
    public List<Column> key() {
        return List.copyOf(Lists.transform(schema.key(), this::column));
    }

    /** Where new vectors go: during a change of model, only to the new one's space. */
    public @Nullable VectorSpace spaceToFill() {
        return nextVectors != null ? nextVectors : vectors;
    }

    public List<VectorSpace> spaces() {
        return Stream.concat(Stream.ofNullable(vectors), Stream.ofNullable(nextVectors))
                .toList();
    }

    /** The table as it is searched when no model is to be used. */
    public Table withoutVectors() {
        return new Table(id, generation, catalogVersion, schema, columns, indexes, unfilled, unspelled, null, null);
    }

    /** The indexes that hold every row. */
    public List<Index> readyIndexes() {
        return indexes.stream()
                .filter(index -> !unfilled.contains(index.storage()))
                .toList();
    }

    public List<Index> fuzzyIndexes() {
        return indexes.stream().filter(Index::fuzzy).toList();
    }

    /** The distinct values that these rows give to search. */
    public Set<IndexValue> fuzzyValues(List<Row> rows) {
        Set<IndexValue> values = new LinkedHashSet<>();
        for (Index index : fuzzyIndexes()) {
            for (Row row : rows) {
                IndexValue value = index.valueOf(row);
                if (value != null && !value.text().isBlank()) {
                    values.add(value);
                }
            }
        }
        return values;
    }

    /** Those of the rows' {@link #fuzzyValues} that get a vector. */
    public List<IndexValue> valuesToEmbed(List<Row> rows) {
        return fuzzyValues(rows).stream().filter(IndexValue::wantsVector).toList();
    }

    /** A row as the API returns it: every field by name, typed, null where absent. */
    public Map<String, @Nullable Object> present(Row row) {
        Map<String, @Nullable Object> fields = LinkedHashMap.newLinkedHashMap(columns.size());
        columns.forEach(column -> fields.put(column.name(), column.present(row)));
        return fields;
    }
}
