package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.ReadMessages;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Checks the references that a load is given, and suggests those that its values show. */
final class References {
    private static final int SAMPLED_ROWS = 500;
    private static final int SAMPLED_VALUES = 40;
    private static final int LONGEST_KEY = 100;
    private static final int FEWEST_VALUES = 3;

    /** Real data has some dangling references. */
    private static final double SHARE_FOUND = 0.8;

    /** Bounds the work for a wide file among many tables. */
    private static final int MOST_PAIRS = 200;

    private final Schema schema;
    private final List<ExistingRows> tables;

    References(Schema schema, List<ExistingRows> tables) {
        this.schema = schema;
        this.tables = tables;
    }

    /** Refuses a reference to a schema that doesn't exist, or whose key is not one field. */
    void require(String name) {
        Map<String, Schema> known = new TreeMap<>();
        tables.forEach(table -> known.put(table.table().name(), table.table().schema()));
        known.put(schema.name(), schema);
        Schema target = known.get(name);
        if (target == null) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    Option.REFERENCES + " names " + ReadMessages.quote(name)
                            + ", which is no schema. Load that table first. "
                            + Suggestions.offer(name, known.keySet()));
        }
        if (target.key().size() != 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    Option.REFERENCES + " needs a table whose key is one field. Load " + ReadMessages.quote(name)
                            + " with such a " + Option.KEY + " first.");
        }
    }

    /** Points out the fields whose first values are the keys of another table. Nothing is changed unasked. */
    void suggest(FileLoad load, Remarks remarks) {
        List<Map.Entry<Field, ExistingRows>> pairs = schema.fields().stream()
                .filter(field -> field.references() == null && !schema.key().equals(List.of(field.name())))
                .flatMap(field -> tables.stream()
                        .filter(table -> mayReference(field, table.table()))
                        .map(table -> Map.entry(field, table)))
                .limit(MOST_PAIRS)
                .toList();
        Map<String, Set<String>> sample =
                pairs.isEmpty() ? Map.of() : load.sample(SAMPLED_ROWS, SAMPLED_VALUES, LONGEST_KEY);
        for (Map.Entry<Field, ExistingRows> pair : pairs) {
            String field = pair.getKey().name();
            String table = pair.getValue().table().name();
            List<String> ids = sample.getOrDefault(field, Set.of()).stream()
                    .map(value -> RowIds.ofKey(List.of(value)))
                    .toList();
            if (ids.size() >= FEWEST_VALUES && pair.getValue().get(ids).size() >= SHARE_FOUND * ids.size()) {
                remarks.warn(ReadMessages.quote(field) + " seems to hold the key of " + ReadMessages.quote(table) + ". "
                        + Option.REFERENCES.with(field + "=" + table) + " lets queries follow it.");
            }
        }
    }

    private boolean mayReference(Field field, Table table) {
        if (!table.id().exists()
                || table.name().equals(schema.name())
                || table.schema().key().size() != 1) {
            return false;
        }
        Column key = table.key().getFirst();
        return switch (field.type()) {
            case STRING, UUID ->
                key.type() == FieldType.STRING || key.type() == FieldType.UUID || isNamedAfter(field, table);
            // Any small numbers are among the keys of a numbered table, so the field's name has to agree.
            case INTEGER, LONG -> isNamedAfter(field, table);
            case FLOAT, BOOLEAN, DATE, TIMESTAMP, TIME -> false;
        };
    }

    /** As "customer_id" is after "customers", or after a key of that same name. */
    private static boolean isNamedAfter(Field field, Table table) {
        String name = field.name().toLowerCase(Locale.ROOT);
        String stem = table.name().toLowerCase(Locale.ROOT).replaceFirst("(?<=...)(ies|es|s)$", "");
        return name.contains(stem)
                || (!name.equals("id")
                        && name.equalsIgnoreCase(table.schema().key().getFirst()));
    }
}
