package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.schema.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every format's rows go through: the footer is dropped or pointed out, and cells are normalised. */
final class CleanRows implements FileRows {
    /** No text made only of characters below this one changes in NFC. */
    private static final char FIRST_COMBINING = '\u0300';

    private final FileRows rows;
    private final Set<String> nulls;
    private final int skipFooter;
    private final boolean mayHaveFooter;
    private final boolean footerIsAssumed;
    private final Set<Long> totals;
    private final Deque<RawRow> ahead = new ArrayDeque<>();
    private final List<String> footerWarnings = new ArrayList<>();
    private long charactersAhead;
    private boolean ended;
    private boolean started;

    CleanRows(FileRows rows, ReadOptions options, boolean mayHaveFooter, boolean footerIsAssumed, Set<Long> totals) {
        this.footerIsAssumed = footerIsAssumed;
        this.totals = totals;
        this.rows = rows;
        this.nulls = options.nulls().stream().map(Values::nfc).collect(Collectors.toSet());
        this.skipFooter = options.skipFooter();
        this.mayHaveFooter = mayHaveFooter;
    }

    @Override
    public @Nullable RawRow next() {
        while (!ended && (ahead.size() <= skipFooter || mayBeInFooter())) {
            RawRow row = rows.next();
            if (row == null) {
                end();
            } else {
                ahead.add(row);
                charactersAhead += row.characters();
            }
        }
        started = true;
        RawRow row = ahead.poll();
        if (row == null) {
            return null;
        }
        charactersAhead -= row.characters();
        return clean(row);
    }

    /** No footer is large, so large rows are not held back. */
    private boolean mayBeInFooter() {
        return mayHaveFooter
                && ahead.size() <= skipFooter + Footer.MOST_ROWS
                && charactersAhead < FileLimits.CELL_CHARACTERS;
    }

    private void end() {
        ended = true;
        int skipped = footerIsAssumed ? assumedFooter() : skipFooter;
        for (int i = 0; i < skipped; i++) {
            ahead.pollLast();
        }
        if (mayHaveFooter) {
            List<RawRow> last = new ArrayList<>(ahead);
            Footer.examine(last, started, rows.headings().size(), skipped, totals)
                    .ifPresent(footerWarnings::add);
            ahead.clear();
            ahead.addAll(last);
        }
    }

    /** Skips as many rows as an earlier file's footer had, but never a row that looks like data. */
    private int assumedFooter() {
        List<RawRow> last = List.copyOf(ahead).subList(Math.max(0, ahead.size() - skipFooter), ahead.size());
        int data = 0;
        while (data < last.size()
                && !(mayHaveFooter
                        && Footer.mayStart(last.get(data), rows.headings().size()))) {
            data++;
        }
        if (data > 0) {
            footerWarnings.add("earlier loads skipped a footer, but line "
                    + last.getFirst().line() + " ("
                    + ReadMessages.quote(last.getFirst().start()) + ") looks like data, and is read as such. "
                    + Option.SKIP_FOOTER.with(skipFooter) + " leaves it out.");
        }
        return last.size() - data;
    }

    private RawRow clean(RawRow row) {
        String fault = clean(row.cells());
        @Nullable String[] meant = row.meant();
        if (meant != null) {
            String another = clean(meant);
            fault = fault == null ? another : fault;
        }
        return fault == null ? row : row.withFault(fault);
    }

    /** Normalises the cells in place, and returns why they can't be stored, if they can't. */
    private @Nullable String clean(@Nullable String[] cells) {
        String fault = null;
        for (int i = 0; i < cells.length; i++) {
            String cell = cells[i];
            if (cell == null) {
                continue;
            }
            if (cell.length() > FileLimits.CELL_CHARACTERS) {
                fault = "cell " + (i + 1) + " is longer than the limit of " + FileLimits.CELL_CHARACTERS
                        + " characters";
            } else if (!isSimple(cell)) {
                if (cell.codePoints().anyMatch(c -> Character.getType(c) == Character.SURROGATE)) {
                    fault = "cell " + (i + 1) + " holds half of a surrogate pair, which is not text";
                }
                cell = Values.nfc(cell);
            }
            cells[i] = !nulls.isEmpty() && nulls.contains(Padding.strip(cell)) ? null : cell;
        }
        return fault;
    }

    private static boolean isSimple(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= FIRST_COMBINING) {
                return false;
            }
        }
        return true;
    }

    @Override
    public List<String> headings() {
        return rows.headings();
    }

    @Override
    public boolean isFiller(int column) {
        return rows.isFiller(column);
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(rows.warnings().stream(), footerWarnings.stream()).toList();
    }

    @Override
    public void close() {
        rows.close();
    }
}
