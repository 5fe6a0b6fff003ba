package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Schema;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.write.ExistingRows;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.ColumnReading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The fields to which a load gives a type that their stored values may not fit. */
final class Retypes {
    private final Map<Column, FieldType> narrowed = new LinkedHashMap<>();

    Retypes(Schema schema, Table table) {
        Map<String, FieldType> types = schema.fields().stream().collect(Collectors.toMap(Field::name, Field::type));
        for (Column column : table.columns()) {
            FieldType type = types.getOrDefault(column.name(), column.type());
            if (ColumnReading.widen(column.type(), type) != type) {
                narrowed.put(column, type);
            }
        }
    }

    boolean any() {
        return !narrowed.isEmpty();
    }

    /** Reports the stored values that would read as null, apart from those that the files write anew. */
    void report(ExistingRows stored, List<FileLoad> loads, Predicate<Row> isRewritten, String advice, Stops stops) {
        narrowed.forEach((column, type) -> {
            boolean inEveryFile =
                    loads.stream().allMatch(load -> load.survey().fields().contains(column.name()));
            Examples misfits = new Examples();
            try (Stream<Row> rows = stored.scan(null)) {
                rows.filter(row -> column.value(row) != null && !(inEveryFile && isRewritten.test(row)))
                        .map(row -> row.cells().getOrDefault(column.storage(), ""))
                        .filter(text -> Values.parse(type, text) == null)
                        .forEach(text -> misfits.add(() -> text));
            }
            if (misfits.count() > 0) {
                stops.addLoss(
                        "As " + type.id() + ", " + ReadMessages.count(misfits.count(), "stored value") + " of "
                                + ReadMessages.quote(column.name()) + " (" + misfits.list() + ") will read as null.",
                        advice);
            }
        });
    }
}
