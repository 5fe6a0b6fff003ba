package dev.chestnut.formats.match;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells the columns that a match wrote from those of its input, in whatever order and case a person saved them. A column
 * that is missing has the place -1.
 *
 * <p>The input may have had the same headings. The match then gave its own a number, so the highest number is the
 * match's. While the columns are in the order that they were written in, their places say it more surely.
 */
final class MatchColumns {
    private static final int FLAGS = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

    final int verdict;
    final int score;
    final int candidates;
    final int rank;
    final int reason;
    final int reviewed;

    /** The columns of the stored row. */
    final Map<Column, Integer> stored = new LinkedHashMap<>();

    private final List<String> headings;
    private final List<String> storedHeadings;
    private final Set<Integer> taken = new HashSet<>();

    /** @param number 1 if it has none */
    private record Heading(int place, int number, boolean sameCase) {
        static final Comparator<Heading> LIKELIEST_LAST =
                Comparator.comparingInt(Heading::number).thenComparing(Heading::sameCase);
    }

    /** @param needed the table's columns that the file must have */
    MatchColumns(List<String> headings, Table table, List<Column> needed) {
        this.headings = headings;
        this.storedHeadings =
                table.columns().stream().map(MatchColumns::headingOf).toList();
        List<Heading> verdicts = headed("verdict", 0);
        if (verdicts.isEmpty()) {
            throw missing("verdict", table);
        }
        verdict = verdicts.getLast().place();
        taken.add(verdict);
        int from = isInWrittenOrder(needed) ? verdict : 0;
        score = take("score", from);
        for (Column column : table.columns()) {
            int at = takeAnywhere(headingOf(column), from);
            if (at >= 0) {
                stored.put(column, at);
            } else if (needed.contains(column)) {
                throw missing(headingOf(column), table);
            }
        }
        reason = takeAnywhere("reason", from);
        // A match writes just one of these two.
        int either =
                headed("rank", from).isEmpty() && headed("candidates", from).isEmpty() ? 0 : from;
        rank = take("rank", either);
        candidates = take("candidates", either);
        if (rank >= 0 && candidates >= 0) {
            throw unclear(rank, candidates);
        }
        reviewed = take("reviewed", from);
        take("explanation", from);
    }

    /** The places of all other columns. */
    List<Integer> inputs() {
        return IntStream.range(0, headings.size())
                .filter(at -> !taken.contains(at))
                .boxed()
                .toList();
    }

    private static String headingOf(Column column) {
        return MatchSheet.PREFIX + column.name();
    }

    /** Whether the input comes first, then the verdict and the score, and later the stored row. */
    private boolean isInWrittenOrder(List<Column> needed) {
        int next = verdict + (isAt("reviewed", verdict + 1) ? 2 : 1);
        return verdict > 0
                && isAt("score", next)
                && needed.stream()
                        .noneMatch(column -> headed(headingOf(column), verdict).isEmpty());
    }

    private boolean isAt(String heading, int place) {
        return headed(heading, place).stream().anyMatch(found -> found.place() == place);
    }

    /** For a column that every match writes, so that one before the verdict was moved there. */
    private int takeAnywhere(String heading, int from) {
        return take(heading, headed(heading, from).isEmpty() ? 0 : from);
    }

    private int take(String heading, int from) {
        List<Heading> found = headed(heading, from);
        if (found.isEmpty()) {
            return -1;
        }
        Heading best = found.removeLast();
        if (!found.isEmpty() && Heading.LIKELIEST_LAST.compare(found.getLast(), best) == 0) {
            throw unclear(found.getLast().place(), best.place());
        }
        taken.add(best.place());
        return best.place();
    }

    /** The columns from a place on that may be the one with this heading, the likeliest last. */
    private List<Heading> headed(String heading, int from) {
        Pattern numbered = Pattern.compile(Pattern.quote(heading) + "(?:_(\\d{1,9}))?", FLAGS);
        List<Heading> found = new ArrayList<>();
        for (int at = from; at < headings.size(); at++) {
            String written = headings.get(at);
            Matcher parts = numbered.matcher(written);
            // The number may be part of another field's name, as with "address" and "address_2".
            if (parts.matches()
                    && (parts.group(1) == null || storedHeadings.stream().noneMatch(written::equalsIgnoreCase))) {
                int number = parts.group(1) == null ? 1 : Integer.parseInt(parts.group(1));
                found.add(new Heading(at, number, written.startsWith(heading)));
            }
        }
        found.sort(Heading.LIKELIEST_LAST);
        return found;
    }

    private static ChestnutException missing(String heading, Table table) {
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                "The file has no column \"%s\". It must be JSON Lines of decisions, or what a match with \"%s\" wrote."
                        .formatted(heading, table.name()));
    }

    private ChestnutException unclear(int one, int other) {
        return new ChestnutException(
                ErrorCode.INVALID_DATA,
                "A match wrote only one of the columns %s (\"%s\") and %s (\"%s\"). Rename the other. Nothing was stored."
                        .formatted(one + 1, headings.get(one), other + 1, headings.get(other)));
    }
}
