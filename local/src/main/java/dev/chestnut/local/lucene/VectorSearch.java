package dev.chestnut.local.lucene;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.FloatVectorValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.AcceptDocs;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.VectorScorer;
import org.apache.lucene.util.Bits;

/** One search by vector: through the graph where a field has many vectors in a segment, and exact where it has few. */
final class VectorSearch {
    /** A graph search that keeps only as many as are wanted misses about a tenth of them. */
    private static final int MIN_BEAM = 100;

    /** Roughly how many vectors a scan compares in the time that the graph takes for each one that it keeps. */
    private static final int SCANNED_PER_KEPT = 40;

    private final float[] target;
    private final int beam;
    private final Best best;

    /** @param target of length 1 */
    VectorSearch(float[] target, int limit) {
        this.target = target;
        this.beam = Math.clamp(limit + limit / 2L, MIN_BEAM, Integer.MAX_VALUE);
        this.best = new Best(limit);
    }

    void visit(LeafReaderContext leaf, String field) throws IOException {
        LeafReader segment = leaf.reader();
        FloatVectorValues vectors = segment.getFloatVectorValues(field);
        if (vectors == null || vectors.size() == 0) {
            return;
        }
        if (vectors.size() / SCANNED_PER_KEPT > beam) {
            AcceptDocs live = AcceptDocs.fromLiveDocs(segment.getLiveDocs(), segment.maxDoc());
            ScoreDoc[] found = segment.searchNearestVectors(field, target, beam, live, Integer.MAX_VALUE).scoreDocs;
            // Fewer means that most were removed, or that the search was caught in an island of equal vectors.
            if (found.length == beam) {
                for (ScoreDoc hit : found) {
                    best.offer(leaf.docBase + hit.doc, hit.score);
                }
                return;
            }
        }
        scan(leaf, vectors.scorer(target));
    }

    private void scan(LeafReaderContext leaf, VectorScorer scorer) throws IOException {
        Bits live = leaf.reader().getLiveDocs();
        DocIdSetIterator docs = scorer.iterator();
        while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
            if (live == null || live.get(docs.docID())) {
                best.offer(leaf.docBase + docs.docID(), scorer.score());
            }
        }
    }

    List<Best.Hit> hits() {
        return best.inOrder();
    }

    /** Lucene maps a dot product onto 0 to 1. */
    static double cosine(Best.Hit hit) {
        return Math.clamp(2.0 * hit.score() - 1, -1, 1);
    }
}
