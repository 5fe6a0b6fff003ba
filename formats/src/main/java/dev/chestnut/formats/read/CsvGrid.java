package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import dev.chestnut.api.Option;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The lines of a CSV file. */
final class CsvGrid implements Grid {
    private final Content content;
    private final CsvDialect dialect;
    private final Cells cells;
    private final CsvReader<RawRow> parser;
    private final Iterator<RawRow> lines;

    CsvGrid(Content content, CsvDialect dialect, int skippedLines) throws IOException {
        this.content = content;
        this.dialect = dialect;
        this.cells = new Cells(content, true);
        this.parser = dialect.parser().build(cells, dialect.text(content));
        this.lines = parser.iterator();
        try {
            parser.skipLines(skippedLines);
        } catch (CsvParseException | UncheckedIOException e) {
            close();
            throw e instanceof CsvParseException
                    ? content.invalid(
                            "it has fewer than the " + skippedLines + " lines that " + Option.SKIP_ROWS + " skips.")
                    : content.unreadable(e, 1);
        }
    }

    @Override
    public @Nullable RawRow next() {
        try {
            content.startRow();
            return lines.hasNext() ? lines.next() : null;
        } catch (CsvParseException | UncheckedIOException e) {
            if (e.getCause() != null) {
                throw content.unreadable(e, cells.line());
            }
            boolean unclosed = ReadMessages.firstLine(e.getMessage()).startsWith("Unclosed");
            throw content.invalid("the row at line " + cells.line()
                    + (unclosed ? " opens a quote that is never closed." : " has text after a closing quote.")
                    + " Put the whole cell in quotes and double each quote inside it, or name the separator with"
                    + " " + Option.DELIMITER + ".");
        }
    }

    @Override
    public boolean countsCells() {
        return true;
    }

    @Override
    public List<String> warnings() {
        if (dialect.repair() == QuoteRepair.Style.BARE) {
            return List.of("some cells hold quotes that are not doubled, which are read as part of the text.");
        }
        return dialect.ignoresQuotes()
                ? List.of("its quotes do not pair up around cells, so all are read as ordinary characters.")
                : List.of();
    }

    @Override
    public void close() {
        content.release(parser);
    }

    /** Makes each line a row of cells, with no copy on the way. */
    static final class Cells extends AbstractBaseCsvCallbackHandler<RawRow> {
        private static final CharMatcher NEEDS_QUOTES = CharMatcher.anyOf(",;|\t\"\r\n");

        private final Content content;
        private final boolean limited;
        private @Nullable String[] cells = new String[16];
        private @Nullable String @Nullable [] meant;
        private @Nullable CellKind @Nullable [] kinds;

        /** Until a cell is quoted for no reason, quotes are taken to say something, as they do in an export. */
        private boolean quotesSparingly = true;

        Cells(Content content, boolean limited) {
            this.content = content;
            this.limited = limited;
        }

        long line() {
            return getStartingLineNumber();
        }

        @Override
        protected void handleBegin(long line) {
            content.startRow();
            meant = null;
            kinds = null;
        }

        @Override
        protected void handleField(int column, char[] text, int offset, int length, boolean quoted) {
            if (column == cells.length) {
                if (limited) {
                    content.checkColumns(column + 1, line());
                }
                cells = Arrays.copyOf(cells, 2 * column);
                meant = meant == null ? null : Arrays.copyOf(meant, cells.length);
                kinds = kinds == null ? null : Arrays.copyOf(kinds, cells.length);
            }
            if (length == 0 && !quoted) {
                cells[column] = null;
                return;
            }
            String cell = new String(text, offset, length);
            String stripped = Padding.stripToNull(cell);
            // Quotes are how a writer says that the spaces belong to the value.
            String written = quoted && stripped != null ? cell : stripped;
            cells[column] = written;
            String other = written != null ? FormulaGuard.remove(written) : quoted && quotesSparingly ? cell : null;
            if (other != null) {
                meant = meant == null ? new String[cells.length] : meant;
                meant[column] = other;
            }
            if (quoted && quotesSparingly && stripped != null) {
                if (TotalLabels.matches(cell) || (line() == 2 && Units.matches(cell))) {
                    kinds = kinds == null ? new CellKind[cells.length] : kinds;
                    kinds[column] = CellKind.STRING;
                } else {
                    quotesSparingly =
                            stripped.length() < length || NEEDS_QUOTES.matchesAnyOf(cell) || cell.startsWith("#");
                }
            }
        }

        @Override
        protected RawRow buildRecord() {
            @Nullable String[] line = Arrays.copyOf(cells, getFieldCount());
            return quotesSparingly || meant == null
                    ? new RawRow(line(), line, quotesSparingly ? kinds : null, meant, null)
                    : new RawRow(line(), line, null, withoutBlanks(meant, line), null);
        }

        /** The first needless quotes may come after an empty cell of the same line. */
        private static @Nullable String[] withoutBlanks(@Nullable String[] meant, @Nullable String[] written) {
            @Nullable String[] kept = new String[written.length];
            Arrays.setAll(kept, column -> written[column] == null ? null : meant[column]);
            return kept;
        }
    }
}
