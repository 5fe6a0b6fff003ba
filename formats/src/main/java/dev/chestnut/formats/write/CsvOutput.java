package dev.chestnut.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.FormulaGuard;
import dev.chestnut.formats.read.Padding;
import dev.chestnut.formats.read.TotalLabels;
import dev.chestnut.formats.read.Units;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV or TSV in UTF-8. */
public final class CsvOutput implements Output {
    private static final int HEADER = 1;

    private final CsvWriter csv;
    private final boolean raw;
    private boolean hasOneColumn;
    private boolean mayPassForUnits;
    private long lines;

    public CsvOutput(OutputStream out, char separator, boolean raw) {
        this.csv = CsvWriter.builder()
                .fieldSeparator(separator)
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(new Quoting())
                .build(out, UTF_8);
        this.raw = raw;
    }

    /**
     * Spreadsheets in many countries split at semicolons and tabs, after which a formula could start. Outer spaces are
     * kept only in quotes. The other quotes keep a load from taking a cell's text for separators, for a total's label or for a unit.
     */
    private final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String text) {
            return text.indexOf(';') >= 0
                    || text.indexOf('\t') >= 0
                    || (hasOneColumn && (text.indexOf(',') >= 0 || text.indexOf('|') >= 0))
                    || (line > HEADER && TotalLabels.matches(text))
                    || (mayPassForUnits && Units.matches(text))
                    || Padding.strip(text).length() < text.length();
        }
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) {
        CsvWriter.CsvWriterRecord line = csv.writeRecord();
        hasOneColumn = cells.size() == 1;
        mayPassForUnits = lines++ == HEADER
                && cells.stream().allMatch(cell -> cell == null || (cell instanceof String text && Units.allows(text)));
        // A blank line is no row to most readers.
        String absent = hasOneColumn ? "" : null;
        for (Object cell : cells) {
            line.writeField(
                    cell == null
                            ? absent
                            : cell instanceof String text && !raw ? FormulaGuard.add(text) : Values.text(cell));
        }
        line.endRecord();
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }
}
