package dev.chestnut.core.query;

import dev.chestnut.api.Field;
import dev.chestnut.api.Schema;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Set;

/** Tables for tests that read no store. */
public final class Tables {
    private Tables() {}

    public static Table of(String name, Field... fields) {
        Schema schema = new Schema(name, "", List.of(fields), List.of(), List.of(), List.of(), false);
        List<Column> columns = schema.fields().stream()
                .map(field -> new Column(field, field.name()))
                .toList();
        return new Table(
                new TableId("t", "c", name, 1), 1, 1, schema, columns, List.of(), Set.of(), Set.of(), null, null);
    }
}
