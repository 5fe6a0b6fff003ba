package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.spi.VectorIndex.Entry;
import dev.chestnut.core.spi.VectorReader.Neighbour;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every {@link VectorIndex} must do. */
public abstract class VectorIndexContract extends ValueSetContract {
    private static final int DIMENSION = 16;
    private static final float[] EAST = {1, 0};
    private static final float[] NORTH = {0, 1};

    protected final VectorSpace space = spaceOf(table);

    protected abstract VectorIndex index();

    protected static VectorSpace spaceOf(TableId table) {
        return new VectorSpace(table, 1, "some/model", null);
    }

    protected static float[] randomVector(long seed, int dimension) {
        double[] numbers =
                new Random(seed * 0x9E3779B97F4A7C15L).doubles(dimension, -1, 1).toArray();
        double length = Math.sqrt(Arrays.stream(numbers).map(x -> x * x).sum());
        float[] vector = new float[dimension];
        for (int i = 0; i < dimension; i++) {
            vector[i] = (float) (numbers[i] / length);
        }
        return vector;
    }

    private static float[] vectorOf(IndexValue value) {
        return randomVector(value.hashCode(), DIMENSION);
    }

    @Override
    protected void add(TableId table, List<IndexValue> values) {
        index().add(
                        spaceOf(table),
                        values.stream()
                                .map(value -> new Entry(value, vectorOf(value)))
                                .toList());
    }

    @Override
    protected void flush(TableId table) {
        index().flush(spaceOf(table));
    }

    @Override
    protected List<IndexValue> missing(TableId table, List<IndexValue> values) {
        return index().missing(spaceOf(table), values);
    }

    @Override
    protected List<IndexValue> values(TableId table) {
        try (Stream<IndexValue> values = index().values(spaceOf(table))) {
            return values.toList();
        }
    }

    @Override
    protected long count(TableId table) {
        return index().count(spaceOf(table));
    }

    @Override
    protected List<IndexValue> search(TableId table, IndexValue value) {
        return valuesOf(index().nearest(spaceOf(table), Set.of(value.index()), vectorOf(value), 10));
    }

    @Override
    protected void remove(TableId table, List<IndexValue> values) {
        index().remove(spaceOf(table), values);
    }

    @Override
    protected void drop(TableId table) {
        index().drop(spaceOf(table));
    }

    private static List<IndexValue> valuesOf(List<Neighbour> neighbours) {
        return neighbours.stream().map(Neighbour::value).toList();
    }

    private static void assertRefused(Runnable call, ErrorCode code, String... words) {
        assertThatExceptionOfType(ChestnutException.class)
                .isThrownBy(call::run)
                .withMessageContainingAll(words)
                .returns(code, ChestnutException::code);
    }

    @Test
    void neighboursComeBestFirstWithTheirCosinesWhateverTheQuerysLength() {
        index().add(space, List.of(new Entry(ASH, NORTH), new Entry(ELM, new float[] {-1, 0}), new Entry(OAK, EAST)));
        flush(table);

        List<Neighbour> nearest = index().nearest(space, Set.of(NAME), new float[] {8, 6}, Integer.MAX_VALUE);

        assertThat(valuesOf(nearest)).containsExactly(OAK, ASH, ELM);
        assertThat(nearest.stream().mapToDouble(Neighbour::cosine).toArray())
                .containsExactly(new double[] {0.8, 0.6, -0.8}, within(1e-5));
        assertThat(valuesOf(index().nearest(space, Set.of(NAME), NORTH, 1))).containsExactly(ASH);
        assertThat(index().nearest(space, Set.of(NAME), NORTH, 0)).isEmpty();
    }

    @Test
    void getGivesTheVectorsOfThoseThatHaveOne() {
        IndexValue city = new IndexValue("city", List.of("oak"));
        store(table, OAK, city, ASH);

        Map<IndexValue, float[]> vectors = index().get(space, List.of(ASH, ELM, city, OAK));

        assertThat(vectors)
                .containsOnlyKeys(ASH, city, OAK)
                .allSatisfy((value, vector) -> assertThat(vector).containsExactly(vectorOf(value), within(1e-6f)));
    }

    @Test
    void getSeesChangesBeforeAFlush() {
        store(table, OAK);
        add(table, List.of(ASH));
        assertThat(index().get(space, List.of(OAK, ASH, ELM))).containsOnlyKeys(OAK, ASH);

        remove(table, List.of(OAK));
        add(table, List.of(ELM));
        assertThat(index().get(space, List.of(OAK, ASH, ELM)))
                .containsOnlyKeys(ASH, ELM)
                .allSatisfy((value, vector) -> assertThat(vector).containsExactly(vectorOf(value), within(1e-6f)));
    }

    @Test
    void aVectorOfAnotherSizeIsRefusedInAnyIndexAndNothingIsLost() {
        Entry misfit = new Entry(new IndexValue("city", List.of("Ely")), new float[] {1, 0, 0});
        index().add(space, List.of(new Entry(OAK, EAST)));

        assertRefused(() -> index().add(space, List.of(misfit)), ErrorCode.INVALID_REQUEST, "3", "2");
        assertRefused(() -> index().add(space, List.of(new Entry(ASH, NORTH), misfit)), ErrorCode.INVALID_REQUEST, "3");
        flush(table);
        restart();
        assertRefused(() -> index().add(space, List.of(misfit)), ErrorCode.INVALID_REQUEST, "3", "2");
        assertRefused(
                () -> index().nearest(space, Set.of("city"), misfit.vector(), 5), ErrorCode.INVALID_REQUEST, "3", "2");
        assertThat(values(table)).containsExactly(OAK);
    }

    @Test
    void aVectorWithNoDirectionIsRefused() {
        index().add(space, List.of(new Entry(OAK, EAST)));
        flush(table);

        for (float[] bad : new float[][] {{0, 0}, {Float.NaN, 1}, {Float.POSITIVE_INFINITY, 1}, {}}) {
            assertRefused(() -> index().nearest(space, Set.of(NAME), bad, 5), ErrorCode.INVALID_REQUEST, "vector");
            assertRefused(() -> index().add(space, List.of(new Entry(ASH, bad))), ErrorCode.INVALID_REQUEST, "vector");
        }
    }

    @Test
    void aTablesSpacesAreKeptApartAndMayHave4096Dimensions() {
        VectorSpace next = new VectorSpace(table, 2, "wide/model", "abc");
        store(table, OAK);
        index().add(next, List.of(new Entry(ASH, randomVector(1, 4096)), new Entry(ELM, randomVector(2, 4096))));
        index().flush(next);
        assertThat(values(table)).containsExactly(OAK);

        drop(table);
        restart();

        assertThat(valuesOf(index().nearest(next, Set.of(NAME), randomVector(2, 4096), 5)))
                .containsExactly(ELM, ASH);
    }

    @Test
    void recallIsHighInALargeIndexAndInASmallOneBesideIt() {
        List<IndexValue> lots = numbered(0, 6000);
        List<IndexValue> cities = IntStream.range(0, 25)
                .mapToObj(i -> new IndexValue("city", List.of("city " + i)))
                .toList();
        add(table, lots);
        add(table, cities);
        remove(table, lots.subList(0, 500));
        flush(table);

        assertThat(recall(NAME, lots.subList(500, 6000))).isGreaterThan(0.97);
        assertThat(recall("city", cities)).isEqualTo(1);
    }

    private double recall(String index, List<IndexValue> stored) {
        List<Entry> entries =
                stored.stream().map(value -> new Entry(value, vectorOf(value))).toList();
        long found = 0;
        for (int seed = 0; seed < 20; seed++) {
            float[] query = randomVector(seed, DIMENSION);
            List<IndexValue> nearest = valuesOf(index().nearest(space, Set.of(index), query, 10));
            found += entries.stream()
                    .map(entry -> new Neighbour(entry.value(), EmbedderContract.cosine(query, entry.vector())))
                    .sorted(Comparator.comparingDouble(Neighbour::cosine).reversed())
                    .limit(10)
                    .filter(neighbour -> nearest.contains(neighbour.value()))
                    .count();
        }
        return found / 200.0;
    }
}
