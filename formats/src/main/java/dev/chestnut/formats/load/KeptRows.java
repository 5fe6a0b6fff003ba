package dev.chestnut.formats.load;

import com.google.common.collect.Iterables;
import dev.chestnut.api.Field;
import dev.chestnut.api.Schema;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.core.write.TableWriter;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries stored rows over into the rows that replace them. */
final class KeptRows {
    private static final int BATCH_ROWS = 256;

    private KeptRows() {}

    static void copy(Set<String> ids, ExistingRows stored, Schema schema, TableWriter writer) {
        Set<String> names = schema.fields().stream().map(Field::name).collect(Collectors.toSet());
        List<Column> columns = stored.table().columns().stream()
                .filter(column -> names.contains(column.name()))
                .toList();
        List<String> fields = columns.stream().map(Column::name).toList();
        for (List<String> some : Iterables.partition(ids, BATCH_ROWS)) {
            for (Row row : stored.get(some).values()) {
                @Nullable String[] cells = new String[columns.size()];
                Arrays.setAll(cells, i -> row.cells().get(columns.get(i).storage()));
                writer.begin(fields, "", row.source());
                writer.add(cells);
            }
        }
    }
}
