package dev.chestnut.formats;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.load.FieldNames;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.RowReader;
import dev.chestnut.formats.read.Wording;
import dev.chestnut.formats.types.ColumnReading;
import dev.chestnut.formats.types.Profiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A file's rows as text, read as a load reads them but under no schema. Opening it reads the file once, so that its
 * headings and its size are known and any fault in it is reported before the first row is used.
 */
public final class TextRows implements AutoCloseable {
    private final DataFile file;
    private final List<String> headings = new ArrayList<>();
    private final List<Integer> places = new ArrayList<>();
    private final List<ColumnReading> readings = new ArrayList<>();
    private final List<String> warnings;
    private long count;

    private TextRows(DataFile file, ReadOptions options) {
        this.file = file;
        Profiles profiles = new Profiles(options);
        try (RowReader reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; count++) {
                if (row.fault() != null) {
                    throw new ChestnutException(
                            ErrorCode.INVALID_DATA, file.name() + " line " + row.line() + ": " + row.fault() + ".");
                }
                profiles.add(row);
            }
            List<ColumnReading> all =
                    profiles.read(FieldNames.meanings(reader.headings()), file.suggestsDecimalComma(), column -> false);
            for (int column = 0; column < all.size(); column++) {
                if (all.get(column).profile().values() > 0 || !reader.isFiller(column)) {
                    places.add(column);
                    headings.add(reader.headings().get(column));
                    readings.add(all.get(column));
                }
            }
            this.warnings = reader.warnings().stream()
                    .map(warning -> file.name() + ": " + warning)
                    .toList();
        }
    }

    public static TextRows open(Input input, ReadOptions options) {
        DataFile file = DataFile.open(input, options);
        try {
            return new TextRows(file, options);
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    /** As they are written: they may repeat, and a blank one is empty. */
    public List<String> headings() {
        return List.copyOf(headings);
    }

    /** The distinct field names that a load would give the columns. */
    public List<String> names() {
        return FieldNames.forHeadings(headings);
    }

    public long count() {
        return count;
    }

    public List<String> warnings() {
        return warnings;
    }

    /** Reads the rows. Each has a cell for each heading: NFC text, or null. */
    public void forEach(Consumer<List<@Nullable String>> action) {
        try (RowReader reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; ) {
                List<@Nullable String> cells = new ArrayList<>(places.size());
                for (int place : places) {
                    cells.add(row.cell(place));
                }
                action.accept(cells);
            }
        }
    }

    /**
     * A column's cell as it would be stored in a field of the type, or null if it doesn't fit. Fails, naming the
     * option, if the column's dates or numbers are ambiguous.
     */
    public @Nullable String stored(int column, String cell, FieldType type) {
        ColumnReading reading = readings.get(column);
        reading.question(type).ifPresent(question -> {
            throw new ChestnutException(
                    ErrorCode.INVALID_DATA,
                    file.name() + ": in " + Wording.quote(headings.get(column)) + ", " + question);
        });
        return reading.notation().read(cell, reading.profile().usualKind(), type);
    }

    @Override
    public void close() {
        file.close();
    }
}
