package dev.chestnut.local.lucene;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsReader;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.VectorScorer;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues;

/**
 * One search by vector. A segment's few vectors are all compared. Where it has many, their one-bit forms give a
 * shortlist, through a graph if there is one, and only those are compared. So every score is exact.
 */
final class NearestVectors {
    /** With these, a shortlist holds all but about one in a hundred of the nearest. */
    private static final int MIN_SHORTLIST = 400;

    private static final int SHORTLISTED_PER_RESULT = 8;

    /** A shortlist of a larger share than this saves nothing. */
    private static final int MIN_VECTORS_PER_SHORTLISTED = 10;

    /** Fewer bits than this tell too little, and such short vectors are quick to compare. */
    private static final int MIN_SKETCHED_DIMENSION = 128;

    /** By segment and field, for as long as the segment is open and the heap has room. */
    private static final LoadingCache<IndexReader.CacheKey, Map<String, Sketches>> SKETCHES =
            CacheBuilder.newBuilder().weakKeys().softValues().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

    private final float[] target;
    private final int shortlisted;
    private final TopHits best;

    /** @param target of length 1 */
    NearestVectors(float[] target, int limit) {
        this.target = target;
        this.shortlisted = Math.clamp((long) limit * SHORTLISTED_PER_RESULT, MIN_SHORTLIST, Integer.MAX_VALUE);
        this.best = new TopHits(limit);
    }

    void visit(List<LeafReaderContext> leaves, String field) throws IOException {
        TopHits scanned = new TopHits(shortlisted);
        for (LeafReaderContext leaf : leaves) {
            FloatVectorValues vectors = leaf.reader().getFloatVectorValues(field);
            if (vectors != null && vectors.size() > 0 && !narrow(leaf, field, vectors.size(), scanned)) {
                compareAll(leaf, vectors.rescorer(target));
            }
        }
        int[] shortlist = scanned.inOrder().stream().mapToInt(TopHits.Hit::doc).toArray();
        for (LeafReaderContext leaf : leaves) {
            compare(
                    leaf,
                    field,
                    Arrays.stream(shortlist)
                            .map(doc -> doc - leaf.docBase)
                            .filter(doc -> doc >= 0 && doc < leaf.reader().maxDoc()));
        }
    }

    /** Deals with a segment by its one-bit forms. False if all its vectors have to be compared instead. */
    private boolean narrow(LeafReaderContext leaf, String field, int size, TopHits scanned) throws IOException {
        if (size / MIN_VECTORS_PER_SHORTLISTED <= shortlisted || target.length < MIN_SKETCHED_DIMENSION) {
            return false;
        }
        CodecReader segment = (CodecReader) leaf.reader();
        Lucene99HnswVectorsReader stored = (Lucene99HnswVectorsReader)
                ((PerFieldKnnVectorsFormat.FieldsReader) segment.getVectorReader()).getFieldReader(field);
        if (stored.getGraph(field).size() > 0) {
            return walk(leaf, field);
        }
        if (!(stored.getQuantizedVectorValues(field) instanceof QuantizedByteVectorValues bits)) {
            return false;
        }
        SKETCHES.getUnchecked(segment.getCoreCacheHelper().getKey())
                .computeIfAbsent(field, unused -> copy(bits))
                .scan(target, leaf, scanned);
        return true;
    }

    private static Sketches copy(QuantizedByteVectorValues bits) {
        try {
            return new Sketches(bits);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private boolean walk(LeafReaderContext leaf, String field) throws IOException {
        LeafReader segment = leaf.reader();
        AcceptDocs live = AcceptDocs.fromLiveDocs(segment.getLiveDocs(), segment.maxDoc());
        ScoreDoc[] found = segment.searchNearestVectors(field, target, shortlisted, live, Integer.MAX_VALUE).scoreDocs;
        // Fewer means that most were removed, or that the walk was caught in an island of equal vectors.
        if (found.length < shortlisted) {
            return false;
        }
        compare(leaf, field, Arrays.stream(found).mapToInt(hit -> hit.doc));
        return true;
    }

    private void compare(LeafReaderContext leaf, String field, IntStream docs) throws IOException {
        int[] inOrder = docs.sorted().toArray();
        if (inOrder.length > 0) {
            VectorScorer exact = leaf.reader().getFloatVectorValues(field).rescorer(target);
            DocIdSetIterator position = exact.iterator();
            for (int doc : inOrder) {
                best.offer(leaf.docBase + position.advance(doc), exact.score());
            }
        }
    }

    private void compareAll(LeafReaderContext leaf, VectorScorer exact) throws IOException {
        Bits live = leaf.reader().getLiveDocs();
        DocIdSetIterator docs = exact.iterator();
        while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (live == null || live.get(docs.docID())) {
                best.offer(leaf.docBase + docs.docID(), exact.score());
            }
        }
    }

    List<TopHits.Hit> hits() {
        return best.inOrder();
    }

    /** Lucene maps a dot product onto 0 to 1. */
    static double cosine(TopHits.Hit hit) {
        return Math.clamp(2.0 * hit.score() - 1, -1, 1);
    }
}
