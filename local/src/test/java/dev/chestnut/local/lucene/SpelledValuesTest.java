package dev.chestnut.local.lucene;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.core.table.IndexValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.lucene.index.CheckIndex;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpelledValuesTest {
    /** Letters that share a trigram's slot, bytes that sort at either end, and both halves of a surrogate pair. */
    private static final String LETTERS = "aA!b\0\177é\uD83C\uDF30\uFFFD";

    private record Term(String field, BytesRef bytes) {}

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 300})
    void theSegmentIsSoundAndHoldsExactlyWhatWasAdded(int indexes) throws IOException {
        Random random = new Random(indexes);
        SpelledValues spelled = new SpelledValues();
        List<IndexValue> values = new ArrayList<>();
        List<Long> lengths = new ArrayList<>();
        Map<Term, Set<Integer>> expected = new HashMap<>();
        for (int doc = 0; doc < 2000; doc++) {
            IndexValue value = new IndexValue("index " + random.nextInt(indexes), List.of("value " + doc));
            List<String> terms = Stream.generate(() -> term(random))
                    .limit(random.nextInt(12))
                    .toList();
            StoredValue stored = StoredValue.of(value);
            spelled.add(stored, value.index(), terms);
            values.add(value);
            lengths.add((long) terms.size());
            expected.put(new Term(StoredValue.KEY_FIELD, stored.key().term()), Set.of(doc));
            for (String term : terms) {
                Term filed = new Term(SpellingFields.termsOf(value.index()), SpellingFields.term(term));
                expected.computeIfAbsent(filed, unseen -> new TreeSet<>()).add(doc);
            }
        }

        try (Directory directory = new ByteBuffersDirectory()) {
            try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
                writer.addIndexes(spelled.asSegment());
            }
            try (CheckIndex check = new CheckIndex(directory);
                    DirectoryReader reader = DirectoryReader.open(directory)) {
                check.setLevel(CheckIndex.Level.MIN_LEVEL_FOR_SLOW_CHECKS);
                assertThat(check.checkIndex().clean).isTrue();
                LeafReader segment = reader.leaves().getFirst().reader();
                assertThat(postings(segment).equals(expected)).isTrue();
                NumericDocValues storedLengths = segment.getNumericDocValues(SpellingFields.LENGTH);
                for (int doc = 0; doc < values.size(); doc++) {
                    assertThat(StoredValue.read(segment, doc)).isEqualTo(values.get(doc));
                    assertThat(storedLengths.nextDoc()).isEqualTo(doc);
                    assertThat(storedLengths.longValue()).isEqualTo(lengths.get(doc));
                }
            }
        }
    }

    private static String term(Random random) {
        StringBuilder term = new StringBuilder(random.nextInt(50) == 0 ? "x".repeat(253) : "");
        random.ints(random.nextInt(5), 0, LETTERS.length()).forEach(at -> term.append(LETTERS.charAt(at)));
        return term.toString();
    }

    private static Map<Term, Set<Integer>> postings(LeafReader segment) throws IOException {
        Map<Term, Set<Integer>> found = new HashMap<>();
        for (FieldInfo field : segment.getFieldInfos()) {
            TermsEnum terms = Terms.getTerms(segment, field.name).iterator();
            for (BytesRef term = terms.next(); term != null; term = terms.next()) {
                Set<Integer> docs = new TreeSet<>();
                for (PostingsEnum each = terms.postings(null); each.nextDoc() != PostingsEnum.NO_MORE_DOCS; ) {
                    docs.add(each.docID());
                }
                found.put(new Term(field.name, BytesRef.deepCopyOf(term)), docs);
            }
        }
        return found;
    }
}
