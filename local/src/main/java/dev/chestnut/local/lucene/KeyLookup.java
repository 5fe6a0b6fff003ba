package dev.chestnut.local.lucene;

import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Finds many values by key in one reader, on one thread. */
final class KeyLookup {
    private final List<Segment> segments = new ArrayList<>();

    record Place(LeafReader segment, int doc) {}

    /** Reads what is kept with a value. */
    @FunctionalInterface
    interface Reading<T> {
        T at(Place place, IndexValue value) throws IOException;
    }

    private static final class Segment {
        final LeafReader reader;
        final TermsEnum keys;

        @Nullable
        PostingsEnum reused;

        Segment(LeafReader reader) throws IOException {
            this.reader = reader;
            this.keys = Terms.getTerms(reader, StoredValue.KEY_FIELD).iterator();
        }
    }

    KeyLookup(IndexReader reader) throws IOException {
        for (LeafReaderContext leaf : reader.leaves()) {
            segments.add(new Segment(leaf.reader()));
        }
        // The largest is the likeliest to hold a key.
        segments.sort(Comparator.comparingInt(segment -> -segment.reader.maxDoc()));
    }

    <T> Map<IndexValue, T> get(Collection<IndexValue> values, Reading<T> reading) throws IOException {
        Map<IndexValue, T> found = new HashMap<>();
        for (IndexValue value : values) {
            Place place = find(StoredValue.of(value).key());
            if (place != null) {
                found.put(value, reading.at(place, value));
            }
        }
        return found;
    }

    @Nullable
    Place find(StoredValue.Key key) throws IOException {
        BytesRef term = key.term();
        for (Segment segment : segments) {
            if (segment.keys.seekExact(term)) {
                PostingsEnum docs = segment.keys.postings(segment.reused, PostingsEnum.NONE);
                segment.reused = docs;
                Bits live = segment.reader.getLiveDocs();
                while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
                    if (live == null || live.get(docs.docID())) {
                        return new Place(segment.reader, docs.docID());
                    }
                }
            }
        }
        return null;
    }
}
