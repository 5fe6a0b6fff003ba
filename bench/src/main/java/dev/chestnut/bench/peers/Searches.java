package dev.chestnut.bench.peers;

import com.google.common.math.Quantiles;
import dev.chestnut.bench.peers.Shops.Query;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/**
 * How a program did at searches that were sent one after another.
 *
 * @param hits the share whose first answer was right
 */
record Searches(double[] millis, double hits) {
    /** How many values each search asks for. */
    static final int LIMIT = 10;

    @FunctionalInterface
    interface Searcher {
        /** The best name for a text, or an empty one. */
        String best(String text) throws IOException, SQLException;
    }

    /** Times the first queries, after a warm-up on the rest. */
    static Searches time(Searcher searcher, List<Query> queries, int timed, Duration warmUp)
            throws IOException, SQLException {
        List<Query> rest = queries.subList(timed, queries.size());
        long warmUpStart = System.nanoTime();
        for (int i = 0; System.nanoTime() - warmUpStart < warmUp.toNanos(); i++) {
            searcher.best(rest.get(i % rest.size()).text());
        }
        double[] millis = new double[timed];
        int hits = 0;
        for (int i = 0; i < timed; i++) {
            long start = System.nanoTime();
            String best = searcher.best(queries.get(i).text());
            millis[i] = (System.nanoTime() - start) / 1e6;
            hits += best.equals(queries.get(i).answer()) ? 1 : 0;
        }
        return new Searches(millis, (double) hits / timed);
    }

    Figure figure() {
        return Figure.millis(Quantiles.median().compute(millis))
                .with("p99 " + Figure.number(Quantiles.percentiles().index(99).compute(millis)) + " ms")
                .withHits(hits);
    }
}
