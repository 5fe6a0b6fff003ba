package dev.chestnut.core.search;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import dev.chestnut.core.query.ScoredRow;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Ranks rows by how well they meet one or more criteria.
 *
 * <p>A row never scores more than its leading field. So only that one has to give candidates: its
 * values are taken best first, the other fields of their rows are scored, and the walk ends at the first value that is
 * too poor to place a row.
 */
final class RowRanker {
    /** The deepest that candidates go when many of them fit. */
    static final int MOST_VALUES = 30_000;

    private static final int GROWTH = 4;

    /** When one candidate in this many fits, others that fit are likely to lie deeper. */
    private static final int CROWDED = 3;

    /**
     * What a field that disagrees multiplies a row's score by. It leaves the row in doubt, but still ahead of rows
     * whose leading field is wrong: the right firm in another city is a better guess than another firm in the right city.
     */
    private static final double WHEN_UNRELATED = 0.4;

    /** A blank only comes second to a field that agrees. */
    private static final double WHEN_BLANK = 0.9;

    private static final int ROWS_PER_STEP = 256;
    private static final int ROWS_SAMPLED = 500;
    private static final int FAR_FEWER = 10;

    private final RowView view;
    private final ValueMatcher matcher;
    private final Criterion lead;
    private final ValueSource source;
    private final List<Criterion> others;
    private final List<Map<IndexValue, Double>> otherFits;

    RowRanker(RowView view, Criterion lead, List<Criterion> others) {
        this.view = view;
        this.matcher = view.stores().matcher();
        this.lead = lead;
        this.source = view.values(lead.index());
        this.others = others;
        this.otherFits = others.stream()
                .<Map<IndexValue, Double>>map(other -> new HashMap<>())
                .toList();
    }

    /**
     * Keeps the order given, except that a field with far fewer distinct values than another, in a sample, goes after
     * it: a country never leads a name.
     */
    static List<Index> mostTellingFirst(RowView view, List<Index> indexes) {
        if (indexes.size() == 1) {
            return indexes;
        }
        List<Row> sample;
        try (Stream<Row> rows = view.rows()) {
            sample = rows.limit(ROWS_SAMPLED).toList();
        }
        Map<Index, Long> distinct = new HashMap<>();
        for (Index index : indexes) {
            distinct.put(
                    index,
                    sample.stream()
                            .map(index::valueOf)
                            .filter(Objects::nonNull)
                            .distinct()
                            .count());
        }
        long enough = distinct.values().stream().mapToLong(count -> count).max().orElse(0) / FAR_FEWER;
        return indexes.stream()
                .sorted(Comparator.comparingLong(index -> -Math.min(distinct.getOrDefault(index, 0L), enough)))
                .toList();
    }

    static int deeper(int depth) {
        return Math.min(depth * GROWTH, MOST_VALUES);
    }

    static boolean isCrowded(long fitting, int depth) {
        return fitting * CROWDED >= depth;
    }

    /** The leading field's likeliest values, best first. */
    List<Scored> values(int depth) {
        return matcher.score(
                lead.question().query(),
                source.candidates(lead.question(), depth).values());
    }

    /** As {@link #values}, going deeper for as long as many of them fit this well. */
    List<Scored> allValues(int firstDepth, double fit) {
        for (int depth = firstDepth; ; depth = deeper(depth)) {
            ValueSource.Pool pool = source.candidates(lead.question(), depth);
            List<Scored> values = matcher.score(lead.question().query(), pool.values());
            long fitting = values.stream().filter(value -> value.fit() >= fit).count();
            if (!pool.more() || !isCrowded(fitting, depth)) {
                return values;
            }
            if (depth >= MOST_VALUES) {
                if (fitting >= depth) {
                    view.warnings().add(tooManyValues());
                }
                return values;
            }
        }
    }

    /**
     * Offers the rows of the values, as long as one could be kept.
     *
     * @param values best first by {@code measure}
     */
    void collect(List<Scored> values, ToDoubleFunction<Scored> measure, BestRows best) {
        for (Scored scored : values) {
            double leadFit = measure.applyAsDouble(scored);
            if (!best.admits(leadFit)) {
                return;
            }
            try (Stream<Row> rows = source.rows(scored.value())) {
                // With no other field to part them, a value's rows place in the order that they come.
                Iterator<Row> all = (others.isEmpty() ? rows.limit(best.capacity()) : rows).iterator();
                Iterators.partition(all, ROWS_PER_STEP).forEachRemaining(step -> {
                    scoreOthers(step);
                    step.forEach(row -> best.offer(new BestRows.Entry(row.id(), score(row, leadFit), scored.value())));
                });
            }
        }
    }

    /** Reads the rows that were kept, lazily. One that has changed since it was scored is left out. */
    Stream<ScoredRow> read(BestRows best) {
        return Lists.partition(best.entries(), ROWS_PER_STEP).stream().flatMap(step -> read(step).stream());
    }

    private List<ScoredRow> read(List<BestRows.Entry> entries) {
        List<String> ids = entries.stream().map(BestRows.Entry::id).distinct().toList();
        Map<String, Row> rows =
                view.stores().rows().get(view.table(), ids).stream().collect(Collectors.toMap(Row::id, row -> row));
        List<ScoredRow> scored = new ArrayList<>();
        for (BestRows.Entry entry : entries) {
            Row row = rows.get(entry.id());
            if (row != null && entry.value().equals(lead.index().valueOf(row)) && view.passes(row)) {
                scored.add(new ScoredRow(row, entry.score()));
            }
        }
        return scored;
    }

    private void scoreOthers(List<Row> rows) {
        for (int i = 0; i < others.size(); i++) {
            Criterion other = others.get(i);
            Map<IndexValue, Double> fits = otherFits.get(i);
            List<IndexValue> fresh = rows.stream()
                    .map(other.index()::valueOf)
                    .filter(value -> value != null && !value.text().isBlank() && !fits.containsKey(value))
                    .distinct()
                    .toList();
            if (!fresh.isEmpty()) {
                matcher.score(other.question().query(), fresh)
                        .forEach(scored -> fits.put(scored.value(), scored.fit()));
            }
        }
    }

    private double score(Row row, double leadFit) {
        double score = leadFit;
        for (int i = 0; i < others.size(); i++) {
            Double fit = otherFits.get(i).get(others.get(i).index().valueOf(row));
            score *= fit == null ? WHEN_BLANK : 1 - (1 - WHEN_UNRELATED) * (1 - fit);
        }
        return score;
    }

    private String tooManyValues() {
        return "Over %s values of %s fit, and only the likeliest were ranked. Give more words, or add a filter."
                .formatted(Warnings.number(MOST_VALUES), lead.index().name());
    }
}
