package dev.chestnut.bench.peers;

import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import com.google.common.collect.MinMaxPriorityQueue;
import com.google.common.math.Quantiles;
import com.google.common.math.Stats;
import dev.chestnut.api.Scope;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.spi.VectorReader.Neighbour;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.local.LocalPorts;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.VectorUtil;

/** Measures a data folder's search by vector alone, against a comparison with every stored vector. */
final class Neighbours {
    /** As many as a search by text asks for. */
    static final int WANTED = 30;

    private static final int QUERIES = 100;
    private static final int WARM_UP_ROUNDS = 10;
    private static final int VECTORS_AT_ONCE = 4096;

    private Neighbours() {}

    /** The median time, with the share of the truly nearest that were found. */
    static Figure measure(Path data, Shops shops) {
        try (LocalPorts ports = LocalPorts.openReadOnly(data);
                Embedder model = new Embedders(notice -> {}).open(Embedders.DEFAULT_MODEL)) {
            Table table = new Tenants(ports.catalog()).view(Scope.DEFAULT_NAME).table(Scope.DEFAULT_NAME, Shops.TABLE);
            VectorSpace space = Objects.requireNonNull(table.vectors());
            Set<String> index = Set.of(table.fuzzyIndexes().getFirst().storage());
            List<float[]> queries = model.embed(Lists.transform(shops.queries(QUERIES), Shops.Query::text));
            List<Set<IndexValue>> truth = exactly(ports.vectors(), space, queries);
            double[] millis = new double[QUERIES];
            double[] shares = new double[QUERIES];
            for (int turn = 0; turn < (WARM_UP_ROUNDS + 1) * QUERIES; turn++) {
                int i = turn % QUERIES;
                long start = System.nanoTime();
                List<Neighbour> found = ports.vectors().nearest(space, index, queries.get(i), WANTED);
                millis[i] = (System.nanoTime() - start) / 1e6;
                shares[i] = found.stream()
                                .map(Neighbour::value)
                                .filter(truth.get(i)::contains)
                                .count()
                        / (double) WANTED;
            }
            return Figure.millis(Quantiles.median().compute(millis))
                    .with("recall " + Figure.number(100 * Stats.meanOf(shares)) + "%");
        }
    }

    private static List<Set<IndexValue>> exactly(VectorIndex vectors, VectorSpace space, List<float[]> queries) {
        List<Queue<Neighbour>> best = Stream.<Queue<Neighbour>>generate(() -> MinMaxPriorityQueue.orderedBy(
                                Comparator.comparingDouble(Neighbour::cosine).reversed())
                        .maximumSize(WANTED)
                        .create())
                .limit(queries.size())
                .toList();
        try (Stream<IndexValue> values = vectors.values(space)) {
            Iterators.partition(values.iterator(), VECTORS_AT_ONCE).forEachRemaining(some -> {
                Map<IndexValue, float[]> stored = vectors.get(space, some);
                IntStream.range(0, queries.size())
                        .parallel()
                        .forEach(i -> stored.forEach((value, vector) ->
                                best.get(i).add(new Neighbour(value, VectorUtil.dotProduct(queries.get(i), vector)))));
            });
        }
        return best.stream()
                .map(nearest -> nearest.stream().map(Neighbour::value).collect(Collectors.toSet()))
                .toList();
    }
}
