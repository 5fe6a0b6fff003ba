package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.Shops.Query;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How a program did at matching a list.
 *
 * @param best its best name for each query, or an empty one
 */
record Matches(List<Query> queries, List<String> best, double seconds) {
    Figure figure() {
        long hits = IntStream.range(0, queries.size())
                .filter(i -> best.get(i).equals(queries.get(i).answer()))
                .count();
        return Figure.rate(queries.size(), seconds)
                .with(Figure.count(queries.size()) + " rows")
                .withHits((double) hits / queries.size());
    }
}
