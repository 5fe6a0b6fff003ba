package dev.chestnut.local.lucene;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.core.port.VectorChecks;
import dev.chestnut.core.port.VectorIndex.Entry;
import dev.chestnut.core.port.VectorIndex.Neighbour;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Segments with too many vectors to compare them all. */
class VectorSearchTest {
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
        double[][] topics = new double[TOPICS][];
        Arrays.setAll(topics, topic -> random.doubles(dimension, -1, 1).toArray());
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
        Map<IndexValue, float[]> kept =
                names.stream().skip(removed.size()).collect(Collectors.toMap(Entry::value, Entry::vector));

        try (LuceneVectorIndex index = new LuceneVectorIndex(folder, true, graphSize)) {
            index.add(SPACE, all);
            index.remove(SPACE, removed.stream().map(Entry::value).toList());
            index.flush(SPACE);

            long found = 0;
            for (Entry asked : removed.subList(0, QUERIES)) {
                List<IndexValue> truth = kept.keySet().stream()
                        .map(value -> new Neighbour(value, dot(asked.vector(), kept.get(value))))
                        .sorted(Comparator.comparingDouble(Neighbour::cosine).reversed())
                        .limit(LIMIT)
                        .map(Neighbour::value)
                        .toList();
                List<Neighbour> nearest = index.nearest(SPACE, Set.of("name"), asked.vector(), LIMIT);

                assertThat(nearest).hasSize(LIMIT).allSatisfy(each -> {
                    assertThat(kept.containsKey(each.value())).isTrue();
                    assertThat(each.cosine()).isCloseTo(dot(asked.vector(), kept.get(each.value())), within(1e-5));
                });
                found += nearest.stream()
                        .map(Neighbour::value)
                        .filter(truth::contains)
                        .count();
            }
            assertThat(found).isGreaterThanOrEqualTo(QUERIES * LIMIT * 98 / 100);
        }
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
