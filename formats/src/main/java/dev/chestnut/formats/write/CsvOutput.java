package dev.chestnut.formats.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.Padding;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV or TSV in UTF-8. */
public final class CsvOutput implements Output {
    /** With their full-width forms, which some spreadsheets take for the same. */
    private static final String FORMULA_STARTS = "=+-@\uFF1D\uFF0B\uFF0D\uFF20";

    private static final Pattern SIGNED_NUMBER = Pattern.compile("[-+]\\d*+[.,]?\\d*+");

    private final CsvWriter csv;
    private final boolean raw;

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
     * kept only in quotes.
     */
    private static final class Quoting implements QuoteStrategy {
        @Override
        public boolean quoteEmpty(int line, int column) {
            return true;
        }

        @Override
        public boolean quoteValue(int line, int column, String text) {
            return text.indexOf(';') >= 0
                    || text.indexOf('\t') >= 0
                    || Padding.strip(text).length() < text.length();
        }
    }

    /** Puts an apostrophe before text that a spreadsheet would run. A signed number is no formula. */
    public static String guard(String text) {
        String start = text.stripLeading();
        boolean runs = !start.isEmpty()
                && (FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 || text.charAt(0) == '\t' || text.charAt(0) == '\r');
        return runs && !SIGNED_NUMBER.matcher(text).matches() ? "'" + text : text;
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) {
        CsvWriter.CsvWriterRecord line = csv.writeRecord();
        // A blank line is no row to most readers.
        String absent = cells.size() == 1 ? "" : null;
        for (Object cell : cells) {
            line.writeField(
                    cell == null ? absent : cell instanceof String text && !raw ? guard(text) : Values.text(cell));
        }
        line.endRecord();
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }
}
