package dev.chestnut.local.lucene;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.SlowCodecReaderWrapper;
import org.apache.lucene.index.Terms;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRefArray;
import org.apache.lucene.util.Counter;

/**
 * Values and their terms, gathered in a few flat arrays until they make a segment. Lucene's own buffer files each term
 * as it comes, and so misses the processor's cache several times for each.
 *
 * <p>That is the reason for this class, {@link SpellingBuffer}, {@link TermNumbers}, {@link ValueKeys}, {@link
 * Postings}, {@link SortedTerms} and {@link HeapSegment}. With {@code IndexWriter.addDocument} and reused fields in
 * their place, a load of 1,000,000 rows without vectors took about a fifth more CPU time: 43 s against 36 s, as
 * the median of three pairs of runs on two shared cores. The pairs differed by 12, 19 and 23%. The files are Lucene's
 * own either way.
 */
final class SpelledValues {
    private final Counter heapBytes = Counter.newCounter();
    private final TermNumbers vocabulary = new TermNumbers(heapBytes);
    private final ValueKeys keys = new ValueKeys();
    private final BytesRefArray values = new BytesRefArray(heapBytes);
    private final List<String> fields = new ArrayList<>();
    private final Map<String, Integer> fieldByIndex = new HashMap<>();

    /** The numbers of each value's terms in turn, and how many each value has. */
    private int[] occurrences = new int[0];

    private int[] lengths = new int[0];
    private int used;

    /** The value must be new. */
    void add(StoredValue value, String index, List<String> terms) {
        int field = fieldByIndex.computeIfAbsent(index, this::addField);
        int doc = values.append(value.bytes());
        lengths = withRoom(lengths, doc + 1);
        lengths[doc] = terms.size();
        occurrences = withRoom(occurrences, used + lengths[doc]);
        keys.add(value.key());
        for (String term : terms) {
            occurrences[used++] = vocabulary.numberOf(field, term);
        }
    }

    private int addField(String index) {
        fields.add(SpellingFields.termsOf(index));
        return fields.size() - 1;
    }

    private static int[] withRoom(int[] numbers, int size) {
        return size <= numbers.length ? numbers : ArrayUtil.growExact(numbers, size + size / 2);
    }

    ValueKeys keys() {
        return keys;
    }

    /** With what making the segment will take. */
    long heapBytes() {
        return heapBytes.get()
                + keys.heapBytes()
                + ((long) occurrences.length + used + 2L * vocabulary.size()) * Integer.BYTES;
    }

    /** Nothing can be added after this. */
    CodecReader asSegment() throws IOException {
        int[] counts = Arrays.copyOf(lengths, values.size());
        Postings postings = new Postings(vocabulary.size(), occurrences, counts);
        occurrences = new int[0];
        int[] sorted = vocabulary.sort();
        Map<String, Terms> terms = new HashMap<>(Map.of(StoredValue.KEY_FIELD, keys.asTerms()));
        for (int from = 0, to = 0; from < vocabulary.size(); from = to) {
            int field = vocabulary.fieldOf(sorted[from]);
            while (to < vocabulary.size() && vocabulary.fieldOf(sorted[to]) == field) {
                to++;
            }
            int first = from;
            terms.put(
                    fields.get(field),
                    new SortedTerms(
                            to - from,
                            at -> vocabulary.termOf(sorted[first + at]),
                            at -> postings.of(sorted[first + at])));
        }
        return SlowCodecReaderWrapper.wrap(new HeapSegment(terms, values, counts));
    }
}
