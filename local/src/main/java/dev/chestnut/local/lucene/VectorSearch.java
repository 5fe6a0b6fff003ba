package dev.chestnut.local.lucene;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsReader;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.VectorScorer;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.quantization.QuantizedByteVectorValues;

/**
 * One search by vector. A segment's few vectors are all compared. Where it has many, their one-bit forms give a
 * shortlist, through a graph if there is one, and only those are compared. So every score is exact.
 */
final class VectorSearch {
    /** With these, a shortlist holds all but one or two in a hundred of the nearest. */
    private static final int MIN_SHORTLIST = 200;

    private static final int SHORTLISTED_PER_RESULT = 5;

    /** A shortlist of a larger share than this saves nothing. */
    private static final int MIN_VECTORS_PER_SHORTLISTED = 20;

    /** Fewer bits than this tell too little, and such short vectors are quick to compare. */
    private static final int MIN_SKETCHED_DIMENSION = 128;

    /** By segment and field, for as long as the segment is open and the heap has room. */
    private static final LoadingCache<IndexReader.CacheKey, Map<String, Sketches>> SKETCHES =
            CacheBuilder.newBuilder().weakKeys().softValues().build(CacheLoader.from(() -> new ConcurrentHashMap<>()));

    private final float[] target;
    private final int shortlisted;
    private final Best best;

    /** @param target of length 1 */
    VectorSearch(float[] target, int limit) {
        this.target = target;
        this.shortlisted = Math.clamp((long) limit * SHORTLISTED_PER_RESULT, MIN_SHORTLIST, Integer.MAX_VALUE);
        this.best = new Best(limit);
    }

    void visit(LeafReaderContext leaf, String field) throws IOException {
        FloatVectorValues vectors = leaf.reader().getFloatVectorValues(field);
        if (vectors == null || vectors.size() == 0) {
            return;
        }
        boolean many = vectors.size() / MIN_VECTORS_PER_SHORTLISTED > shortlisted;
        int[] shortlist = many && target.length >= MIN_SKETCHED_DIMENSION
                ? shortlist((CodecReader) leaf.reader(), field)
                : new int[0];
        VectorScorer exact = vectors.rescorer(target);
        DocIdSetIterator docs = exact.iterator();
        // Fewer means that most were removed, or that the walk was caught in an island of equal vectors.
        if (shortlist.length == shortlisted) {
            Arrays.sort(shortlist);
            for (int doc : shortlist) {
                best.offer(leaf.docBase + docs.advance(doc), exact.score());
            }
            return;
        }
        Bits live = leaf.reader().getLiveDocs();
        while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (live == null || live.get(docs.docID())) {
                best.offer(leaf.docBase + docs.docID(), exact.score());
            }
        }
    }

    private int[] shortlist(CodecReader segment, String field) throws IOException {
        Lucene99HnswVectorsReader stored = (Lucene99HnswVectorsReader)
                ((PerFieldKnnVectorsFormat.FieldsReader) segment.getVectorReader()).getFieldReader(field);
        if (stored.getGraph(field).size() > 0) {
            AcceptDocs live = AcceptDocs.fromLiveDocs(segment.getLiveDocs(), segment.maxDoc());
            return Arrays.stream(
                            segment.searchNearestVectors(field, target, shortlisted, live, Integer.MAX_VALUE).scoreDocs)
                    .mapToInt(hit -> hit.doc)
                    .toArray();
        }
        Map<String, Sketches> byField =
                SKETCHES.getUnchecked(segment.getCoreCacheHelper().getKey());
        Sketches sketches = byField.get(field);
        if (sketches == null) {
            sketches = new Sketches((QuantizedByteVectorValues) stored.getQuantizedVectorValues(field));
            byField.put(field, sketches);
        }
        Best roughly = new Best(shortlisted);
        sketches.scan(target, segment.getLiveDocs(), roughly);
        return roughly.inOrder().stream().mapToInt(Best.Hit::doc).toArray();
    }

    List<Best.Hit> hits() {
        return best.inOrder();
    }

    /** Lucene maps a dot product onto 0 to 1. */
    static double cosine(Best.Hit hit) {
        return Math.clamp(2.0 * hit.score() - 1, -1, 1);
    }
}
