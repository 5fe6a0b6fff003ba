package dev.chestnut.cluster.qdrant;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.qdrant.client.grpc.Points.SparseVector;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Terms as sparse vectors. Their dot product, once Qdrant has weighed each term by its rarity, is the local profile's
 * score: BM25, where no term repeats.
 *
 * <p>A term's dimension is a hash of it and its index, so that it is rare or common within that index alone.
 * Qdrant sets that count against the values of the whole table, though, where Lucene takes those of the index.
 */
final class TermVectors {
    /** The vector's name in a collection. */
    static final String NAME = "terms";

    /** Further terms of a query are ignored, since this many are enough to tell it from others. */
    private static final int MAX_QUERY_TERMS = 1024;

    /** The length penalty's share that doesn't depend on length. */
    private static final float PIVOT = 0.6f;

    /** The terms of a name of three words. It stands for the index's mean, which isn't known when a value is written. */
    private static final float USUAL_LENGTH = 24;

    private TermVectors() {}

    static SparseVector ofValue(String index, List<String> terms) {
        return vector(dimensions(index, terms), 1 / (PIVOT + (1 - PIVOT) * terms.size() / USUAL_LENGTH));
    }

    static SparseVector ofQuery(Collection<String> indexes, List<String> terms) {
        List<String> first = terms.stream().distinct().limit(MAX_QUERY_TERMS).toList();
        return vector(indexes.stream().flatMapToInt(index -> dimensions(index, first)), 1);
    }

    private static IntStream dimensions(String index, List<String> terms) {
        return terms.stream()
                .mapToInt(term -> Hashing.murmur3_32_fixed()
                        .hashString(index + '\0' + term, UTF_8)
                        .asInt());
    }

    private static SparseVector vector(IntStream dimensions, float weight) {
        SparseVector.Builder vector = SparseVector.newBuilder();
        dimensions.distinct().forEach(dimension -> vector.addIndices(dimension).addValues(weight));
        return vector.build();
    }
}
