package dev.chestnut.local.lucene;

import dev.chestnut.local.lucene.QueryTerms.Part;
import dev.chestnut.local.lucene.QueryTerms.Term;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;

/**
 * One search by spelling. A value scores the weights of the terms that it shares with the query, divided by a penalty
 * for its length: BM25, where no term repeats.
 *
 * <p>Most of a query's postings belong to its few commonest terms, which say the least. So only the rarest terms, up to
 * a budget of postings, <i>nominate</i> values. The others merely add to the scores of nominees, and only of those that
 * still look able to enter the result. A query whose postings all fit the budget is scored exactly. Until the result is
 * full every term nominates, so a short result is a complete one.
 *
 * <p>Values are taken a window at a time, so the heap that a search needs doesn't grow with the table.
 */
final class SpellingSearch {
    private static final int WINDOW = 4096;

    private static final int MIN_BUDGET = 60_000;
    private static final int BUDGET_PER_RESULT = 1000;

    /**
     * Each typo makes about four terms that the value lacks, and they are often the rarest. This many allow for two
     * typos.
     */
    private static final int MIN_NOMINATING = 9;

    /** A nominee's best case: its share of the unread terms is this many times its share of the read ones. */
    private static final float OPTIMISM = 3;

    /** The length penalty's share that doesn't depend on length. */
    private static final float PIVOT = 0.6f;

    private final QueryTerms query;
    private final TopHits best;
    private final int nominating;

    /** By number of terms read: what to multiply a sum by, and the most to add to it, to guess its final value. */
    private final float[] hope;

    private final float[] unread;

    private final float[] sums = new float[WINDOW];
    private final long[] touched = new long[WINDOW / Long.SIZE];
    private final int[] nominees = new int[WINDOW];
    private final float[] nomineeSums = new float[WINDOW];
    private final float[] penalties = new float[WINDOW];

    SpellingSearch(QueryTerms query, int limit) {
        this.query = query;
        this.best = new TopHits(limit);
        List<Term> terms = query.terms();
        this.nominating = affordable(terms, Math.max(MIN_BUDGET, (long) limit * BUDGET_PER_RESULT));
        this.unread = new float[terms.size() + 1];
        this.hope = new float[terms.size() + 1];
        for (int i = terms.size() - 1; i >= 0; i--) {
            unread[i] = unread[i + 1] + terms.get(i).weight();
        }
        float read = 0;
        for (int i = 1; i <= terms.size(); i++) {
            read += terms.get(i - 1).weight();
            hope[i] = OPTIMISM * unread[i] / read;
        }
    }

    private static int affordable(List<Term> terms, long budget) {
        long postings = 0;
        for (int i = 0; i < terms.size(); i++) {
            postings += terms.get(i).frequency();
            if (postings > budget && i >= MIN_NOMINATING) {
                return i;
            }
        }
        return terms.size();
    }

    List<TopHits.Hit> run() throws IOException {
        for (Part part : query.parts()) {
            search(part);
        }
        return best.inOrder();
    }

    private void search(Part part) throws IOException {
        DocIdSetIterator[] postings = new DocIdSetIterator[query.terms().size()];
        for (int i = 0; i < postings.length; i++) {
            postings[i] = part.postings(query.terms().get(i));
        }
        NumericDocValues lengths = DocValues.getNumeric(part.leaf().reader(), SpellingFields.LENGTH);
        Bits live = part.leaf().reader().getLiveDocs();
        for (int from = 0; ; ) {
            int read = best.isFull() ? nominating : postings.length;
            int start = firstAtOrAfter(from, postings, read);
            if (start == DocIdSetIterator.NO_MORE_DOCS) {
                return;
            }
            from = (int) Math.min((long) start + WINDOW, DocIdSetIterator.NO_MORE_DOCS);
            for (int i = 0; i < read; i++) {
                accumulate(postings[i], query.terms().get(i).weight(), start, from);
            }
            int count = nominate(start, read, lengths);
            for (; read < postings.length && count > 0; read++) {
                count = addTerm(postings[read], read, count);
            }
            for (int i = 0; i < count; i++) {
                if (live == null || live.get(nominees[i])) {
                    best.offer(part.leaf().docBase + nominees[i], nomineeSums[i] / penalties[i]);
                }
            }
        }
    }

    private static int firstAtOrAfter(int doc, DocIdSetIterator[] postings, int count) throws IOException {
        int first = DocIdSetIterator.NO_MORE_DOCS;
        for (int i = 0; i < count; i++) {
            first = Math.min(first, atOrAfter(doc, postings[i]));
        }
        return first;
    }

    private static int atOrAfter(int doc, DocIdSetIterator postings) throws IOException {
        return postings.docID() < doc ? postings.advance(doc) : postings.docID();
    }

    private void accumulate(DocIdSetIterator postings, float weight, int start, int end) throws IOException {
        for (int doc = postings.docID(); doc < end; doc = postings.nextDoc()) {
            int slot = doc - start;
            sums[slot] += weight;
            touched[slot / Long.SIZE] |= 1L << slot;
        }
    }

    /** Empties the window into the list of nominees, and returns their number. */
    private int nominate(int start, int read, NumericDocValues lengths) throws IOException {
        int count = 0;
        for (int word = 0; word < touched.length; word++) {
            for (long bits = touched[word]; bits != 0; bits &= bits - 1) {
                int slot = word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                float sum = sums[slot];
                sums[slot] = 0;
                if (isPromising(sum, PIVOT, read) && lengths.advanceExact(start + slot)) {
                    float penalty = PIVOT + (1 - PIVOT) * lengths.longValue() / query.meanLength();
                    nominees[count] = start + slot;
                    nomineeSums[count] = sum;
                    penalties[count] = penalty;
                    count += isPromising(sum, penalty, read) ? 1 : 0;
                }
            }
            touched[word] = 0;
        }
        return count;
    }

    /** Adds a common term to the nominees that have it, and returns the number that remain promising. */
    private int addTerm(DocIdSetIterator postings, int term, int count) throws IOException {
        float weight = query.terms().get(term).weight();
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int doc = nominees[i];
            float sum = nomineeSums[i] + (atOrAfter(doc, postings) == doc ? weight : 0);
            nominees[kept] = doc;
            nomineeSums[kept] = sum;
            penalties[kept] = penalties[i];
            kept += isPromising(sum, penalties[i], term + 1) ? 1 : 0;
        }
        return kept;
    }

    private boolean isPromising(float sum, float penalty, int read) {
        return sum + Math.min(unread[read], sum * hope[read]) > best.bar() * penalty;
    }
}
