package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** A file whose format is settled, and whose rows can be read any number of times, one pass after another. */
public final class DataFile implements AutoCloseable {
    /** The application that an exported workbook names, by which its cells are known to be exact. */
    public static final String EXPORTING_APPLICATION = "Chestnut";

    private final Content content;
    private final ReadOptions options;
    private final RowSource source;
    private final Optional<DeclaredSchema> declared;

    /** Whether the footer was an earlier file's, and so is skipped only if this one has one too. */
    private final boolean footerIsAssumed;

    private DataFile(Content content, ReadOptions options, boolean footerIsAssumed) {
        this.footerIsAssumed = footerIsAssumed;
        this.content = content;
        this.options = options;
        Content seekable = content.seekable();
        this.source = FormatDetector.isArchive(seekable)
                ? new Parts(seekable, options, (part, own) -> new DataFile(part, own, footerIsAssumed))
                : Sources.open(seekable, options);
        this.declared = source.declared();
    }

    /** Opens a file. One that can be read only once is first copied to a temporary file. */
    public static DataFile open(Input input, ReadOptions options) {
        return open(input, options, ReadOptions.DEFAULTS, file -> 0);
    }

    /**
     * Opens a file, with the options of earlier loads wherever none is given. A file that is laid out otherwise, such
     * as an export of the table, is read without them.
     *
     * @param fit how well a reading of the file fits the table
     */
    public static DataFile open(Input input, ReadOptions options, ReadOptions earlier, ToDoubleFunction<DataFile> fit) {
        checkRange(Option.SKIP_ROWS, Objects.requireNonNullElse(options.skipRows(), 0), 0, Integer.MAX_VALUE);
        checkRange(Option.HEADER_ROWS, options.headerRows(), 1, FileLimits.MARGIN_ROWS);
        checkRange(Option.SKIP_FOOTER, options.skipFooter(), 0, FileLimits.MARGIN_ROWS);
        Character decimal = options.decimal();
        if (decimal != null && decimal != '.' && decimal != ',') {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, Option.DECIMAL + " takes a point or a comma.");
        }
        Content content = Content.of(input, options.encoding());
        try {
            if (content.isGzipped()) {
                content.probePacking();
            }
            content.expectPasses();
            String encoding = earlier.encoding();
            boolean inEarlierEncoding = options.encoding() == null && encoding != null && content.fallBackOn(encoding);
            ReadOptions given =
                    inEarlierEncoding ? options.toBuilder().encoding(encoding).build() : options;
            return choose(content, given, earlier, fit);
        } catch (RuntimeException e) {
            content.close();
            throw e;
        }
    }

    private static DataFile choose(
            Content content, ReadOptions given, ReadOptions earlier, ToDoubleFunction<DataFile> fit) {
        ReadOptions same = LastingOptions.merge(given, earlier).toBuilder()
                .encoding(given.encoding())
                .build();
        ReadOptions plain = given.toBuilder().nulls(same.nulls()).build();
        Function<ReadOptions, DataFile> open =
                options -> new DataFile(content, options, options.skipFooter() != given.skipFooter());
        boolean asBefore = !LastingOptions.differInLayout(same, plain)
                || fit(() -> open.apply(same), fit) >= Math.max(0, fit(() -> open.apply(plain), fit));
        return open.apply(asBefore ? same : plain);
    }

    /** Less than zero if the file can't be read that way at all. */
    private static double fit(Supplier<DataFile> reading, ToDoubleFunction<DataFile> fit) {
        try {
            return fit.applyAsDouble(reading.get());
        } catch (ChestnutException unreadable) {
            return -1;
        }
    }

    private static void checkRange(Option option, int value, int least, int most) {
        if (value < least || value > most) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, option + " takes a number from " + least + " to " + most + ".");
        }
    }

    /** Starts a pass over the rows of data. Cells come in NFC, and null where the options say that they mean no value. */
    public FileRows rows() {
        return new DataRows(allRows(Set.of()));
    }

    /**
     * Starts a pass that includes the rows that are {@linkplain RawRow#aside set aside}.
     *
     * @param totals the lines that the caller leaves out, and so needs no warning of
     */
    public FileRows allRows(Set<Long> totals) {
        try {
            return source instanceof Parts parts
                    ? parts.open(totals)
                    : new CleanRows(source.open(), options, source.hasHeader(), footerIsAssumed, totals);
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
    }

    /** The same file, with other texts that mean no value. Closing either closes both. */
    public DataFile withNulls(List<String> nulls) {
        return new DataFile(content, options.toBuilder().nulls(nulls).build(), footerIsAssumed);
    }

    RowSource source() {
        return source;
    }

    public Optional<DeclaredSchema> declared() {
        return declared;
    }

    public @Nullable FieldType declaredType(int column) {
        return declared.filter(schema -> column < schema.columns().size())
                .map(schema -> schema.columns().get(column).type())
                .orElse(null);
    }

    /** The options that it is read with, those of earlier loads included. */
    public ReadOptions options() {
        return options;
    }

    public String name() {
        return content.name();
    }

    /** Whether its headings are keys for programs, as in JSON, rather than labels for people. */
    public boolean hasKeysForHeadings() {
        return !source.hasHeader();
    }

    /** Whether its columns are known only by their places. */
    public boolean isPositional() {
        return source.hasHeader() && options.noHeader();
    }

    public boolean suggestsDecimalComma() {
        return source.suggestsDecimalComma();
    }

    /** Whether it is made of files that were saved so differently that one's decimal mark says nothing of another's. */
    public boolean mixesConventions() {
        return source instanceof Parts parts && parts.mixesConventions();
    }

    /** Its size on disk, in bytes. */
    public long size() {
        return content.size();
    }

    /** How many of those bytes the current pass has read. */
    public long position() {
        return content.position();
    }

    /** Whether it was written to, replaced or removed since it was opened. */
    public boolean hasChanged() {
        return content.hasChanged();
    }

    @Override
    public void close() {
        content.close();
    }

    private record DataRows(FileRows all) implements FileRows {
        @Override
        public @Nullable RawRow next() {
            RawRow row = all.next();
            while (row != null && row.aside()) {
                row = all.next();
            }
            return row;
        }

        @Override
        public List<String> headings() {
            return all.headings();
        }

        @Override
        public boolean isFiller(int column) {
            return all.isFiller(column);
        }

        @Override
        public List<String> warnings() {
            return all.warnings();
        }

        @Override
        public void close() {
            all.close();
        }
    }
}
