package dev.chestnut.formats;

import com.google.common.base.Joiner;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.load.ColumnNames;
import dev.chestnut.formats.read.DataFile;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.ReadMessages;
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
    private static final int FAULTS_TOLD = 10;
    private static final int LINES_LISTED = 1000;
    private static final int ROWS_OF_A_STEP = 4096;

    private final DataFile file;
    private final List<String> headings = new ArrayList<>();
    private final List<Integer> places = new ArrayList<>();
    private final List<ColumnReading> readings = new ArrayList<>();
    private final List<String> warnings = new ArrayList<>();
    private final List<Long> furtherSkipped = new ArrayList<>();
    private long count;
    private long skipped;

    private TextRows(DataFile file, ReadOptions options, boolean skipBadRows, Progress progress) {
        this.file = file;
        Profiles profiles = new Profiles(options, file::declaredType);
        try (FileRows reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; ) {
                if (row.fault() == null) {
                    profiles.add(row);
                    count++;
                } else if (skipBadRows) {
                    skip(row);
                } else {
                    throw new ChestnutException(
                            ErrorCode.INVALID_DATA,
                            "%s line %s: %s. %s leaves such lines out."
                                    .formatted(file.name(), row.line(), row.fault(), Option.SKIP_BAD_ROWS));
                }
                if ((count + skipped) % ROWS_OF_A_STEP == 0) {
                    progress.update(Progress.Step.READING, count, -1);
                }
            }
            List<ColumnReading> all = profiles.read(
                    ColumnNames.meanings(reader.headings()), file.suggestsDecimalComma(), column -> false);
            for (int column = 0; column < all.size(); column++) {
                if (all.get(column).profile().values() > 0 || !reader.isFiller(column)) {
                    places.add(column);
                    headings.add(reader.headings().get(column));
                    readings.add(all.get(column));
                }
            }
            if (skipped > FAULTS_TOLD) {
                warnings.add("%s: %s more skipped, at line %s%s."
                        .formatted(
                                file.name(),
                                skipped - FAULTS_TOLD,
                                Joiner.on(", ").join(furtherSkipped),
                                skipped - FAULTS_TOLD > LINES_LISTED ? " and further on" : ""));
            }
            reader.warnings().forEach(warning -> warnings.add(file.name() + ": " + warning));
        }
    }

    private void skip(RawRow row) {
        if (++skipped <= FAULTS_TOLD) {
            warnings.add("%s line %s is skipped: %s.".formatted(file.name(), row.line(), row.fault()));
        } else if (furtherSkipped.size() < LINES_LISTED) {
            furtherSkipped.add((long) row.line());
        }
    }

    public static TextRows open(Input input, ReadOptions options) {
        return open(input, options, false, Progress.NONE);
    }

    /** @param skipBadRows whether a line that can't be read is left out with a warning, and doesn't fail the file */
    public static TextRows open(Input input, ReadOptions options, boolean skipBadRows, Progress progress) {
        DataFile file = DataFile.open(input, options);
        try {
            return new TextRows(file, options, skipBadRows, progress);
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
        return ColumnNames.forHeadings(headings);
    }

    public long count() {
        return count;
    }

    public long skipped() {
        return skipped;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Reads the rows. Each has a cell for each heading: NFC text, or null. */
    public void forEach(Consumer<List<@Nullable String>> action) {
        try (FileRows reader = file.rows()) {
            for (RawRow row; (row = reader.next()) != null; ) {
                if (row.fault() != null) {
                    continue;
                }
                List<@Nullable String> cells = new ArrayList<>(places.size());
                for (int place : places) {
                    cells.add(row.cell(place));
                }
                action.accept(cells);
            }
        }
    }

    /** The type that a load would give a column. */
    public FieldType type(int column) {
        return readings.get(column).inferred().orElse(FieldType.STRING);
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
                    file.name() + ": in " + ReadMessages.quote(headings.get(column)) + ", " + question);
        });
        return reading.notation().read(cell, reading.profile().usualKind(), type);
    }

    @Override
    public void close() {
        file.close();
    }
}
