package dev.chestnut.local.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.core.spi.VectorIndex.Entry;
import dev.chestnut.core.spi.VectorReader.Neighbour;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Segments with too many vectors to compare them all. */
class NearestVectorsTest {
    private static final VectorSpace SPACE = new VectorSpace(new TableId("t", "c", "s", 1), 1, "model", "print");
    private static final int VALUES = 5_000;
    private static final int QUERIES = 30;
    private static final int LIMIT = 10;

    /** Real vectors vary in far fewer ways than they have numbers. */
    private static final int TOPICS = 24;

    private final Random random = new Random(7);

    @TempDir
    Path folder;

    /** @param lean how far all vectors lean one way, as those of some models do */
    @ParameterizedTest
    @CsvSource({"384, 0, 200000", "203, 10, 200000", "128, 0, 1000", "8, 0, 1000"})
    void findsNearlyAllOfTheNearestWithTheirExactCosines(int dimension, int lean, int graphSize) {
        double[][] topics = topics(dimension);
        List<Entry> names = new ArrayList<>();
        List<Entry> all = new ArrayList<>();
        for (int i = 0; i < VALUES * 5 / 4; i++) {
            Entry entry = new Entry(new IndexValue(i % 5 == 0 ? "city" : "name", List.of("v" + i)), mix(topics, lean));
            all.add(entry);
            if (i % 5 != 0) {
                names.add(entry);
            }
        }
        List<Entry> removed = names.subList(0, VALUES / 10);

        try (LuceneVectorIndex index = new LuceneVectorIndex(folder, true, graphSize)) {
            index.add(SPACE, all);
            index.remove(SPACE, removed.stream().map(Entry::value).toList());
            index.flush(SPACE);

            assertFindsNearest(
                    index,
                    names.subList(removed.size(), names.size()),
                    removed.stream().limit(QUERIES).map(Entry::vector).toList());
        }
    }

    @Test
    void segmentsWithCentresOfTheirOwnShareOneShortlist() {
        double[][] topics = topics(128);
        List<Entry> all = new ArrayList<>();
        try (LuceneVectorIndex index = new LuceneVectorIndex(folder, true)) {
            for (int lean : List.of(-3, 0, 10)) {
                int from = all.size();
                for (int i = from; i < from + VALUES; i++) {
                    all.add(new Entry(new IndexValue("name", List.of("v" + i)), mix(topics, lean)));
                }
                index.add(SPACE, all.subList(from, all.size()));
                index.flush(SPACE);
            }

            assertFindsNearest(
                    index,
                    all,
                    IntStream.range(0, QUERIES)
                            .mapToObj(i -> mix(topics, i % 10 - 3))
                            .toList());
        }
    }

    private static void assertFindsNearest(LuceneVectorIndex index, List<Entry> stored, List<float[]> queries) {
        Map<IndexValue, float[]> vectors = stored.stream().collect(Collectors.toMap(Entry::value, Entry::vector));
        long found = 0;
        for (float[] query : queries) {
            List<IndexValue> truth = stored.stream()
                    .map(entry -> new Neighbour(entry.value(), dot(query, entry.vector())))
                    .sorted(Comparator.comparingDouble(Neighbour::cosine).reversed())
                    .limit(LIMIT)
                    .map(Neighbour::value)
                    .toList();
            List<Neighbour> nearest = index.nearest(SPACE, Set.of("name"), query, LIMIT);

            assertThat(nearest).hasSize(LIMIT).allSatisfy(each -> {
                assertThat(vectors.containsKey(each.value())).isTrue();
                assertThat(each.cosine()).isCloseTo(dot(query, vectors.get(each.value())), within(1e-5));
            });
            found += nearest.stream()
                    .map(Neighbour::value)
                    .filter(truth::contains)
                    .count();
        }
        assertThat(found).isGreaterThanOrEqualTo(98L * queries.size() * LIMIT / 100);
    }

    private double[][] topics(int dimension) {
        return Stream.generate(() -> random.doubles(dimension, -1, 1).toArray())
                .limit(TOPICS)
                .toArray(double[][]::new);
    }

    private float[] mix(double[][] topics, int lean) {
        float[] vector = new float[topics[0].length];
        for (int topic = 0; topic < topics.length; topic++) {
            double share = random.nextGaussian() + (topic == 0 ? lean : 0);
            for (int i = 0; i < vector.length; i++) {
                vector[i] += (float) (share * topics[topic][i]);
            }
        }
        return VectorChecks.unit(vector);
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
