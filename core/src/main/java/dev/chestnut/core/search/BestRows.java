package dev.chestnut.core.search;

import dev.chestnut.api.Reason;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.IndexValue;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;

/** Keeps the best of the rows offered, by falling score and then by id. */
final class BestRows {
    /** @param value of the leading field, by which the row was found */
    record Entry(String id, double score, IndexValue value) {}

    private static final Comparator<Entry> BEST_FIRST =
            Comparator.comparingDouble(Entry::score).reversed().thenComparing(Entry::id, Values::compareText);

    private final TreeSet<Entry> kept = new TreeSet<>(BEST_FIRST);
    private final double floor;
    private final int wanted;
    private final int capacity;

    /**
     * @param floor the lowest score to keep
     * @param capacity more than {@code wanted} leaves room for rows that tie with the best
     */
    BestRows(double floor, int wanted, int capacity) {
        this.floor = floor;
        this.wanted = wanted;
        this.capacity = capacity;
    }

    int capacity() {
        return capacity;
    }

    /** Whether a row with this score could be kept. */
    boolean admits(double score) {
        if (score < floor) {
            return false;
        }
        return kept.size() < wanted || score >= kept.last().score() || (kept.size() < capacity && tiesBest(score));
    }

    void offer(Entry entry) {
        if (!admits(entry.score())) {
            return;
        }
        kept.add(entry);
        while (kept.size() > capacity
                || (kept.size() > wanted && !tiesBest(kept.last().score()))) {
            kept.pollLast();
        }
    }

    List<Entry> entries() {
        return List.copyOf(kept);
    }

    private boolean tiesBest(double score) {
        double best = kept.first().score();
        return Judgement.of(best, score).reason() == Reason.TIE;
    }
}
