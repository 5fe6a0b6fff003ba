package dev.chestnut.local.lucene;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** The highest-scoring entries offered so far. Of equals, the earliest stored wins. */
final class TopHits {
    private static final Comparator<Hit> BEST_FIRST =
            (a, b) -> a.score() == b.score() ? Integer.compare(a.doc(), b.doc()) : Float.compare(b.score(), a.score());

    private final int limit;
    private final PriorityQueue<Hit> worstFirst = new PriorityQueue<>(BEST_FIRST.reversed());
    private float bar = Float.NEGATIVE_INFINITY;

    record Hit(int doc, float score) {}

    /** @param limit at least 1 */
    TopHits(int limit) {
        this.limit = limit;
    }

    void offer(int doc, float score) {
        if (score >= bar) {
            worstFirst.add(new Hit(doc, score));
            if (worstFirst.size() > limit) {
                worstFirst.remove();
            }
            if (isFull()) {
                bar = worstFirst.element().score();
            }
        }
    }

    boolean isFull() {
        return worstFirst.size() == limit;
    }

    /** The score to beat. */
    float bar() {
        return bar;
    }

    List<Hit> inOrder() {
        return worstFirst.stream().sorted(BEST_FIRST).toList();
    }
}
