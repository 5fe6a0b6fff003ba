package dev.chestnut.formats.read;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a CSV file separates and quotes its cells.
 *
 * @param declared whether the first line only names the separator, as in {@code sep=;}
 * @param repair how quotes within cells are written, if they are not doubled
 */
record CsvDialect(char separator, char quote, boolean declared, QuoteRepair.@Nullable Style repair) {
    /** Noncharacters, which stand in where a file has one column, or no quoting. */
    private static final char NO_SEPARATOR = '\uFFFE';

    private static final char NO_QUOTE = '\uFDD0';

    /** Where two fit equally well, the one that is rarer within text wins. */
    private static final List<Character> SEPARATORS = List.of('\t', ';', '|', ',');

    private static final int SAMPLE_CHARACTERS = 1 << 18;
    private static final int SAMPLE_LINES = 200;
    private static final Pattern DECLARATION = Pattern.compile("(?i)\"?sep=([^\\r\\n\"])\"?[,;\\t]*+(?:\\R|$)");

    private record Sample(Content content, String text, int skippedLines) {}

    private record Trial(CsvDialect dialect, List<RawRow> lines, boolean failed) {
        int cells() {
            return Header.usualCount(lines);
        }

        long agreeing() {
            int cells = cells();
            return lines.stream().filter(line -> line.cells().length == cells).count();
        }

        /** Whether the separator is just a character in the one column's values: "1,5" or "Doe, Jane". */
        boolean splitsOneColumn() {
            if (lines.size() < 2 || dialect.separator != ',') {
                return false;
            }
            RawRow first = lines.getFirst();
            RawRow second = lines.get(1);
            if (first.cells().length > 1 || second.line() > first.line() + 1) {
                return false;
            }
            boolean ragged = !first.start().startsWith("#") && second.cells().length == 1 && cells() == 1;
            return ragged || second.values().allMatch(cell -> cell.matches("[-+]?[\\d.]+"));
        }
    }

    static CsvDialect detect(Content content, FileFormat format, ReadOptions options) {
        String sample = content.sample(SAMPLE_CHARACTERS);
        Matcher declaration = DECLARATION.matcher(sample);
        boolean declared = declaration.lookingAt();
        Character known = options.delimiter();
        if (known == null && (declared || format == FileFormat.TSV)) {
            known = declared ? declaration.group(1).charAt(0) : '\t';
        }
        if (known != null && "\"\r\n".indexOf(known) >= 0) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, Option.DELIMITER + " cannot be a quote or a line break.");
        }
        int skipped = Objects.requireNonNullElse(options.skipRows(), 0);
        Sample start = new Sample(content, sample, skipped);
        CsvDialect dialect = known != null ? new CsvDialect(known, '"', declared) : guess(start, options.noHeader());
        if (dialect.parsesAll(content, skipped)) {
            return dialect;
        }
        // Database dumps separate by tabs and quote nothing, so that a quote is a character like any other.
        if (dialect.separator == '\t') {
            return new CsvDialect('\t', NO_QUOTE, declared);
        }
        return Stream.of(QuoteRepair.Style.values())
                .map(style -> new CsvDialect(dialect.separator, '"', declared, style))
                .filter(repaired -> repaired.parsesAll(content, skipped))
                .findFirst()
                .orElse(dialect);
    }

    CsvDialect(char separator, char quote, boolean declared) {
        this(separator, quote, declared, null);
    }

    /** The file's text, as the parser is to see it. */
    Reader text(Content content) throws IOException {
        return repair == null ? content.text() : new QuoteRepair(content.text(), separator, repair);
    }

    private static CsvDialect guess(Sample sample, boolean noHeader) {
        List<Trial> trials = new ArrayList<>();
        for (char separator : SEPARATORS) {
            if (sample.text.indexOf(separator) >= 0) {
                trials.add(new CsvDialect(separator, '"', false).attempt(sample));
            }
        }
        boolean fitsNone = trials.stream().allMatch(trial -> trial.failed || !splitsHeader(trial));
        if (fitsNone && sample.text.indexOf('\t') >= 0) {
            trials.addFirst(new CsvDialect('\t', NO_QUOTE, false).attempt(sample));
        }
        return trials.stream()
                .filter(trial -> trial.cells() > 1 && (noHeader || !trial.splitsOneColumn()))
                .max(Comparator.comparingLong(Trial::agreeing))
                .or(() -> trials.stream().filter(CsvDialect::splitsHeader).findFirst())
                .or(() -> trials.stream()
                        .filter(trial -> trial.cells() == 1 && trial.dialect.separator == ',')
                        .filter(trial -> !trial.splitsOneColumn() && splitsLast(trial))
                        .findFirst())
                .map(trial -> new CsvDialect(trial.dialect.separator, '"', false))
                .orElse(new CsvDialect(NO_SEPARATOR, '"', false));
    }

    private static boolean splitsHeader(Trial trial) {
        return trial.lines.stream()
                .filter(line -> !line.start().startsWith("#"))
                .findFirst()
                .filter(line -> line.cells().length > 1)
                .isPresent();
    }

    /** A short table under more lines of comments than it has rows. */
    private static boolean splitsLast(Trial trial) {
        return trial.lines.getFirst().start().startsWith("#")
                && trial.lines.getLast().cells().length > 1;
    }

    private Trial attempt(Sample sample) {
        List<RawRow> lines = new ArrayList<>();
        try {
            CsvReader<RawRow> reader = parser().allowUnclosedQuote(sample.text.length() == SAMPLE_CHARACTERS)
                    .build(new CsvGrid.Cells(sample.content, false), sample.text);
            // Lines past the sample can't be skipped, and its later half is then the best sign of what follows.
            long available = sample.text.lines().count();
            reader.skipLines(sample.skippedLines < available ? sample.skippedLines : (int) (available / 2));
            Iterator<RawRow> parsed = reader.iterator();
            while (lines.size() < SAMPLE_LINES && parsed.hasNext()) {
                RawRow line = parsed.next();
                if (line.extent() > 0) {
                    lines.add(line);
                }
            }
            return new Trial(this, lines, false);
        } catch (CsvParseException misfit) {
            return new Trial(this, lines, true);
        }
    }

    /** Whether every quote in the file is in its place. Other faults are left for the first real pass to explain. */
    private boolean parsesAll(Content content, int skippedLines) {
        try (CsvReader<Long> lines = parser().build(new Unread(content), text(content))) {
            lines.skipLines(skippedLines);
            lines.forEach(line -> {});
            return true;
        } catch (IOException | UncheckedIOException | CsvParseException e) {
            return e.getCause() != null;
        }
    }

    /** Keeps nothing of the cells, which makes a pass that only checks the quotes cheap. */
    private static final class Unread extends AbstractBaseCsvCallbackHandler<Long> {
        private final Content content;

        Unread(Content content) {
            this.content = content;
        }

        @Override
        protected Long buildRecord() {
            content.startRow();
            return getStartingLineNumber();
        }
    }

    boolean ignoresQuotes() {
        return quote == NO_QUOTE;
    }

    CsvReader.CsvReaderBuilder parser() {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .quoteCharacter(quote)
                .trimWhitespacesAroundQuotes(true)
                .allowUnclosedQuote(false)
                .maxBufferSize(2 * FileLimits.ROW_SIZE)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
    }
}
