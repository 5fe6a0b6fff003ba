package dev.chestnut.local.lucene;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;

/**
 * A query's terms as one reader knows them.
 *
 * @param terms those that some value has, rarest first
 * @param parts where they are to be found
 * @param meanLength how many terms a value has on average
 */
record QueryTerms(List<Term> terms, List<Part> parts, float meanLength) {
    /** Each term costs a seek in every segment, so further terms are ignored. This many tell a text from others. */
    static final int MAX_TERMS = 1024;

    /** @param frequency how many values have it */
    record Term(BytesRef bytes, long frequency, float weight) {}

    /** The values of one index in one segment. */
    record Part(LeafReaderContext leaf, TermsEnum dictionary) {
        DocIdSetIterator postings(Term term) throws IOException {
            return dictionary.seekExact(term.bytes())
                    ? dictionary.postings(null, PostingsEnum.NONE)
                    : DocIdSetIterator.empty();
        }
    }

    /** Statistics are pooled over the indexes, so that scores from one compare with scores from another. */
    static QueryTerms find(IndexReader reader, Set<String> indexes, List<String> query) throws IOException {
        List<Part> parts = new ArrayList<>();
        long values = 0;
        long postings = 0;
        for (LeafReaderContext leaf : reader.leaves()) {
            for (String index : indexes) {
                Terms field = leaf.reader().terms(SpellingFields.termsOf(index));
                if (field != null) {
                    parts.add(new Part(leaf, field.iterator()));
                    values += field.getDocCount();
                    postings += field.getSumDocFreq();
                }
            }
        }
        List<Term> terms = new ArrayList<>();
        for (BytesRef term : query.stream()
                .map(SpellingFields::term)
                .distinct()
                .limit(MAX_TERMS)
                .toList()) {
            long frequency = 0;
            for (Part part : parts) {
                frequency +=
                        part.dictionary().seekExact(term) ? part.dictionary().docFreq() : 0;
            }
            if (frequency > 0) {
                terms.add(new Term(term, frequency, weight(frequency, values)));
            }
        }
        terms.sort(Comparator.comparingLong(Term::frequency));
        return new QueryTerms(terms, parts, (float) postings / Math.max(1, values));
    }

    /** BM25's inverse frequency. */
    private static float weight(long frequency, long values) {
        return (float) Math.log(1 + (values - frequency + 0.5) / (frequency + 0.5));
    }
}
