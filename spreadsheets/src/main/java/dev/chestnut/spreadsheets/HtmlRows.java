package dev.chestnut.spreadsheets;

import com.google.common.base.CharMatcher;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.Expansion;
import dev.chestnut.formats.read.Merge;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jspecify.annotations.Nullable;

/** The rows of a web page's tables, each table as a sheet. Nothing that the page refers to is fetched. */
final class HtmlRows implements SheetRows {
    /** So many rows of a table stay in the tree, since a small table may be the content of another's cell. */
    private static final int ROWS_KEPT = 10;

    private static final int MOST_TABLES = 10_000;
    private static final int MOST_DECIMALS = 30;

    /** An amount that may be shown rounded, or not at all where its column is narrow. */
    private static final Pattern SHOWN_AMOUNT = Pattern.compile("#++|[-(]?\\p{Sc}?(?!0\\d)[\\d,. ]++[%)\\p{Sc}]?");

    private final Content content;
    private final Expansion expansion;
    private final KeptNames names;
    private final Pages pages;
    private final List<Sheet> sheets = new ArrayList<>();
    private final IdentityHashMap<Element, Table> tables = new IdentityHashMap<>();
    private final Queue<Element> due = new ArrayDeque<>();
    private Iterator<Element> closed = Collections.emptyIterator();

    private static final class Table {
        final int sheet;

        /** The cells of earlier rows that may reach down into the next, from left to right. */
        final List<Merge> tall = new ArrayList<>();

        /** These rows are shown last, though older pages write them before the others. */
        final List<Element> footer = new ArrayList<>();

        long line;

        Table(int sheet) {
            this.sheet = sheet;
        }
    }

    HtmlRows(Content content, Expansion expansion) {
        this.content = content;
        this.expansion = expansion;
        this.names = new KeptNames(content);
        this.pages = new Pages(content);
    }

    @Override
    public @Nullable Row next() {
        try {
            while (true) {
                while (!due.isEmpty() || closed.hasNext()) {
                    boolean isDue = !due.isEmpty();
                    Element element = isDue ? due.remove() : closed.next();
                    Element owner = element.nameIs("tr") ? element.closest("table") : null;
                    if (owner != null) {
                        content.startRow();
                        Table table = tables.computeIfAbsent(owner, this::start);
                        boolean inFooter =
                                Objects.requireNonNull(element.parent()).nameIs("tfoot");
                        if (isDue || !inFooter || table.footer.size() == ROWS_KEPT) {
                            return read(element, table);
                        }
                        table.footer.add(element);
                    } else if (tables.containsKey(element)) {
                        due.addAll(tables.get(element).footer);
                    }
                }
                Reader page = pages.next();
                if (page == null) {
                    return null;
                }
                tables.clear();
                closed = PageTree.closedElements(content, page);
            }
        } catch (IOException | UncheckedIOException e) {
            throw content.unreadable(e, 1);
        }
    }

    private Table start(Element table) {
        if (sheets.size() == MOST_TABLES) {
            throw content.overLimit("it has more than the limit of " + MOST_TABLES + " tables.");
        }
        Element first = table.firstElementChild();
        String name = first != null && first.nameIs("caption") ? first.text() : table.id();
        sheets.add(new Sheet(name.isBlank() ? "Table " + (sheets.size() + 1) : names.keep(name), true));
        return new Table(sheets.size() - 1);
    }

    private Row read(Element element, Table table) {
        RowBuilder row = new RowBuilder(content, ++table.line);
        table.tall.removeIf(merge -> merge.lastLine() < table.line);
        expansion.add(table.tall.size());
        int passed = 0;
        long column = 0;
        for (Element cell : element.children()) {
            if (!cell.nameIs("td") && !cell.nameIs("th")) {
                continue;
            }
            while (passed < table.tall.size() && table.tall.get(passed).firstColumn() <= column) {
                column = Math.max(column, table.tall.get(passed++).lastColumn() + 1L);
            }
            int rows = RowBuilder.count(cell.attr("rowspan"), 1);
            int columns = RowBuilder.count(cell.attr("colspan"), 1);
            row.put(column, read(cell));
            row.span(column, rows, columns);
            column += columns;
        }
        if (table.line > ROWS_KEPT) {
            for (Node before; (before = element.previousSibling()) != null && !(before instanceof Element); ) {
                before.remove();
            }
            element.remove();
        }
        Row built = row.build(table.sheet);
        built.merges().stream().filter(Merge::isTall).forEach(table.tall::add);
        table.tall.sort(Comparator.comparingInt(Merge::firstColumn));
        return built;
    }

    /** Excel and LibreOffice write a number's exact value beside the one that is shown. */
    private static RowBuilder.Cell read(Element cell) {
        String shown = cell.text();
        BigDecimal exact = RowBuilder.number(cell.hasAttr("x:num") ? cell.attr("x:num") : cell.attr("sdval"));
        return exact != null && SHOWN_AMOUNT.matcher(shown).matches() && isRounding(shown, exact)
                ? RowBuilder.Cell.of(exact)
                : RowBuilder.Cell.of(shown);
    }

    /** Whether the digits are the number's, to some places or in thousands or millions. A date's digits are not. */
    private static boolean isRounding(String shown, BigDecimal exact) {
        String digits = CharMatcher.inRange('0', '9').retainFrom(shown).replaceFirst("^0+(?=.)", "");
        return digits.isEmpty()
                || IntStream.concat(IntStream.rangeClosed(0, MOST_DECIMALS), IntStream.of(-1, -2, -3, -5, -6))
                        .mapToObj(places -> exact.abs().setScale(places, RoundingMode.HALF_UP))
                        .anyMatch(rounded -> rounded.unscaledValue().toString().equals(digits));
    }

    @Override
    public List<Sheet> sheets() {
        return sheets;
    }

    @Override
    public void close() {
        pages.close();
    }
}
