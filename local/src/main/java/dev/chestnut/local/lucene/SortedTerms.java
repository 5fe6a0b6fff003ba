package dev.chestnut.local.lucene;

import org.apache.lucene.index.BaseTermsEnum;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One field's terms, for Lucene to write. It reads them once, in order, and works out their statistics by itself. */
final class SortedTerms extends Terms {
    private final Vocabulary vocabulary;
    private final Postings postings;
    private final int[] numbers;

    /** @param numbers those of the field's terms, in the terms' order */
    SortedTerms(Vocabulary vocabulary, Postings postings, int[] numbers) {
        this.vocabulary = vocabulary;
        this.postings = postings;
        this.numbers = numbers;
    }

    @Override
    public TermsEnum iterator() {
        return new BaseTermsEnum() {
            private int at = -1;

            @Override
            public @Nullable BytesRef next() {
                return ++at < numbers.length ? term() : null;
            }

            @Override
            public BytesRef term() {
                return vocabulary.termOf(numbers[at]);
            }

            @Override
            public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) {
                return postings.of(numbers[at]);
            }

            @Override
            public long ord() {
                return at;
            }

            @Override
            public SeekStatus seekCeil(BytesRef text) {
                throw onlyForWriting();
            }

            @Override
            public void seekExact(long ord) {
                throw onlyForWriting();
            }

            @Override
            public int docFreq() {
                throw onlyForWriting();
            }

            @Override
            public long totalTermFreq() {
                throw onlyForWriting();
            }

            @Override
            public ImpactsEnum impacts(int flags) {
                throw onlyForWriting();
            }
        };
    }

    @Override
    public long size() {
        return numbers.length;
    }

    @Override
    public long getSumTotalTermFreq() {
        throw onlyForWriting();
    }

    @Override
    public long getSumDocFreq() {
        throw onlyForWriting();
    }

    @Override
    public int getDocCount() {
        throw onlyForWriting();
    }

    @Override
    public boolean hasFreqs() {
        return false;
    }

    @Override
    public boolean hasOffsets() {
        return false;
    }

    @Override
    public boolean hasPositions() {
        return false;
    }

    @Override
    public boolean hasPayloads() {
        return false;
    }

    private static UnsupportedOperationException onlyForWriting() {
        return new UnsupportedOperationException("These terms can only be read in order");
    }
}
