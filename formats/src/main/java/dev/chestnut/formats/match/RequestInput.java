package dev.chestnut.formats.match;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.link.InputTable;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.load.ColumnNames;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.types.ColumnReading;
import dev.chestnut.formats.types.Profiles;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of a request, whose numbers and dates are read as those of a file are. */
final class RequestInput implements InputTable {
    private final List<Map<String, String>> rows;
    private final List<String> columns;
    private final List<ColumnReading> readings;

    RequestInput(List<Map<String, String>> rows) {
        this.rows = rows;
        this.columns =
                rows.stream().flatMap(row -> row.keySet().stream()).distinct().toList();
        Profiles profiles = new Profiles(ReadOptions.DEFAULTS, column -> null);
        for (int i = 0; i < rows.size(); i++) {
            profiles.add(new RawRow(i + 1, cells(rows.get(i)), null, null));
        }
        this.readings = profiles.read(ColumnNames.meanings(columns), false, column -> false);
    }

    private @Nullable String[] cells(Map<String, String> row) {
        @Nullable String[] cells = new String[columns.size()];
        for (int column = 0; column < cells.length; column++) {
            String cell = row.get(columns.get(column));
            cells[column] = cell == null || cell.isBlank() ? null : Values.nfc(cell);
        }
        return cells;
    }

    @Override
    public List<String> columns() {
        return columns;
    }

    @Override
    public int find(String column) {
        if (!columns.contains(column)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The input has no column \"%s\". %s".formatted(column, Suggestions.offer(column, columns)));
        }
        return columns.indexOf(column);
    }

    @Override
    public void forEach(Consumer<List<@Nullable String>> action) {
        rows.forEach(row -> action.accept(Arrays.asList(cells(row))));
    }

    @Override
    public FieldType type(int column) {
        return readings.get(column).inferred().orElse(FieldType.STRING);
    }

    /** A program writes 1.234 as Chestnut stores it, so only other forms are open to doubt. */
    @Override
    public @Nullable String stored(int column, String cell, FieldType type) {
        if (Values.parse(type, cell.strip()) != null) {
            return cell.strip();
        }
        ColumnReading reading = readings.get(column);
        if (reading.question(type).isPresent()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    "\"%s\" in \"%s\" can be read in two ways. Write dates as 2031-06-23, and numbers as 1234.5."
                            .formatted(cell, columns.get(column)));
        }
        return reading.notation().read(cell.strip(), reading.profile().usualKind(), type);
    }
}
