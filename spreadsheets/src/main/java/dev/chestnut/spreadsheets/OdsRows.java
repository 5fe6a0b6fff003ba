package dev.chestnut.spreadsheets;

import static javax.xml.stream.XMLStreamConstants.CHARACTERS;
import static javax.xml.stream.XMLStreamConstants.END_DOCUMENT;
import static javax.xml.stream.XMLStreamConstants.START_ELEMENT;

import com.google.common.base.CharMatcher;
import dev.chestnut.formats.read.CellText;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.Expansion;
import dev.chestnut.formats.read.FileLimits;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.XmlCursor;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of an OpenDocument spreadsheet's XML. */
final class OdsRows implements SheetRows {
    /** A whole number that is shown with leading zeros, with dashes between its digits, or as a phone. */
    private static final Pattern CODE =
            Pattern.compile("(?:\\p{L}++[- ]?)?(?:0\\d++|(?:\\(\\d++\\) ?)?\\d++(?:-\\d++)++)");

    /** Such as #DIV/0! or Err:502, in any language. Some programs save it with the value 0. */
    private static final Pattern ERROR = Pattern.compile("#[\\p{L}¡¿].*|\\p{L}++: ?\\d{3}");

    /** So many decimals of a second are only what is left of a fraction of a day. */
    private static final Pattern INEXACT = Pattern.compile(".*\\.\\d{7,}S?");

    private static final Duration HALF_MILLISECOND = Duration.ofNanos(500_000);

    private final Content content;
    private final Expansion expansion;
    private final KeptNames names;
    private final XmlCursor xml;
    private final List<Sheet> sheets = new ArrayList<>();
    private final Set<String> hidingStyles = new HashSet<>();
    private String style = "";
    private long line;
    private @Nullable RawRow repeated;
    private int repeatsLeft;

    OdsRows(Content content, Expansion expansion) {
        this.content = content;
        this.expansion = expansion;
        this.names = new KeptNames(content);
        this.xml = new XmlCursor(content);
    }

    @Override
    public @Nullable Row next() {
        if (repeatsLeft > 0 && repeated != null) {
            repeatsLeft--;
            return new Row(
                    sheets.size() - 1, new RawRow(++line, repeated.cells().clone(), repeated.kinds(), null), List.of());
        }
        for (int event; (event = xml.next()) != END_DOCUMENT; ) {
            content.startRow();
            switch (event == START_ELEMENT ? xml.localName() : "") {
                case "style" -> style = Objects.toString(xml.attribute("name"));
                case "table-properties" -> {
                    if ("false".equals(xml.attribute("display"))) {
                        hidingStyles.add(names.keep(style));
                    }
                }
                case "text", "shapes", "tracked-changes", "dde-links" -> xml.skipElement();
                case "table" -> {
                    line = 0;
                    sheets.add(new Sheet(
                            names.keep(Objects.toString(xml.attribute("name"), "")),
                            !hidingStyles.contains(xml.attribute("style-name"))));
                }
                case "table-row" -> {
                    if (!sheets.isEmpty()) {
                        return readRow();
                    }
                }
                default -> {}
            }
        }
        return null;
    }

    private Row readRow() {
        int repeats = RowBuilder.count(xml.attribute("number-rows-repeated"), 1);
        RowBuilder row = new RowBuilder(content, ++line);
        for (long column = 0; xml.nextChild(); ) {
            int times = RowBuilder.count(xml.attribute("number-columns-repeated"), 1);
            row.span(
                    column,
                    RowBuilder.count(xml.attribute("number-rows-spanned"), 1),
                    RowBuilder.count(xml.attribute("number-columns-spanned"), 1));
            RowBuilder.Cell cell = readCell();
            for (int i = 0; i < times && !cell.text().isEmpty(); i++) {
                row.put(column + i, cell);
            }
            column += times;
        }
        // A reader of the rows changes their cells, so the repeats come from a copy.
        repeated = row.cells();
        repeatsLeft = repeated.filled() == 0 ? 0 : repeats - 1;
        line += repeats - 1 - repeatsLeft;
        return row.build(sheets.size() - 1);
    }

    private RowBuilder.Cell readCell() {
        BigDecimal number = RowBuilder.number(xml.attribute("value"));
        boolean isText = "string".equals(xml.attribute("value-type"));
        String date = xml.attribute("date-value");
        String time = xml.attribute("time-value");
        String exact = Objects.requireNonNullElse(
                xml.attribute("boolean-value"), Objects.toString(xml.attribute("string-value"), ""));
        StringJoiner paragraphs = new StringJoiner("\n");
        while (xml.nextChild()) {
            if ((xml.localName().equals("p") || xml.localName().equals("h"))
                    && paragraphs.length() <= FileLimits.CELL_CHARACTERS) {
                paragraphs.add(readParagraph());
            } else {
                xml.skipElement();
            }
        }
        String shown = paragraphs.toString();
        if (number != null && number.signum() == 0 && ERROR.matcher(shown).matches()) {
            return RowBuilder.Cell.of(shown);
        }
        if (number != null && !isText) {
            boolean isCode = CODE.matcher(shown).matches()
                    && CharMatcher.inRange('0', '9')
                            .retainFrom(shown)
                            .replaceFirst("^0+(?=.)", "")
                            .equals(number.toPlainString());
            return isCode ? RowBuilder.Cell.of(shown) : RowBuilder.Cell.of(number);
        }
        if (date != null) {
            return RowBuilder.Cell.of(
                    shown.contains(":") && !date.contains("T") ? date + "T00:00:00" : timestamp(date));
        }
        return time != null ? time(time, shown) : RowBuilder.Cell.of(exact.isEmpty() ? shown : exact);
    }

    /** A time alone may be written on the day from which a workbook counts. */
    private static String timestamp(String written) {
        try {
            String exact = INEXACT.matcher(written).matches()
                    ? CellText.of(
                            LocalDateTime.parse(written).plus(HALF_MILLISECOND).truncatedTo(ChronoUnit.MILLIS))
                    : written;
            return Objects.requireNonNull(exact).replaceFirst("^1899-12-30T", "");
        } catch (DateTimeException e) {
            return written;
        }
    }

    private static RowBuilder.Cell time(String duration, String shown) {
        try {
            Duration span = Duration.parse(duration);
            if (INEXACT.matcher(duration).matches()) {
                span = span.plus(HALF_MILLISECOND).truncatedTo(ChronoUnit.MILLIS);
            }
            String clock = Objects.requireNonNull(CellText.of(LocalTime.MIDNIGHT.plus(span)));
            return RowBuilder.Cell.of(
                    span.isNegative() ? shown : span.toDays() > 0 ? span.toHours() + clock.substring(2) : clock);
        } catch (DateTimeParseException e) {
            return RowBuilder.Cell.of(shown);
        }
    }

    private String readParagraph() {
        StringBuilder text = new StringBuilder();
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            depth += event == START_ELEMENT ? 1 : event == CHARACTERS ? 0 : -1;
            if (event == CHARACTERS) {
                text.append(xml.text());
            } else if (event == START_ELEMENT) {
                switch (xml.localName()) {
                    case "s" -> {
                        int room = Math.max(0, FileLimits.CELL_CHARACTERS + 1 - text.length());
                        int spaces = Math.min(RowBuilder.count(xml.attribute("c"), 1), room);
                        // They are counted here since those around a cell's text never reach its row.
                        expansion.add(spaces);
                        text.repeat(' ', spaces);
                    }
                    case "tab" -> text.append('\t');
                    case "line-break" -> text.append('\n');
                    default -> {}
                }
            }
        }
        return text.toString();
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() {
        xml.close();
    }
}
