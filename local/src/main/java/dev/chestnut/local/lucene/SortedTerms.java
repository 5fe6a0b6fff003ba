package dev.chestnut.local.lucene;

import java.util.function.IntFunction;
import org.apache.lucene.index.BaseTermsEnum;
import org.apache.lucene.index.ImpactsEnum;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** One field's terms, for Lucene to write. It reads them once, in order, and works out their statistics by itself. */
final class SortedTerms extends Terms {
    private final int count;
    private final IntFunction<BytesRef> termAt;
    private final IntFunction<PostingsEnum> docsAt;

    /** The functions are given each place in the terms' order. */
    SortedTerms(int count, IntFunction<BytesRef> termAt, IntFunction<PostingsEnum> docsAt) {
        this.count = count;
        this.termAt = termAt;
        this.docsAt = docsAt;
    }

    @Override
    public TermsEnum iterator() {
        return new BaseTermsEnum() {
            private int at = -1;

            @Override
            public @Nullable BytesRef next() {
                return ++at < count ? term() : null;
            }

            @Override
            public BytesRef term() {
                return termAt.apply(at);
            }

            @Override
            public PostingsEnum postings(@Nullable PostingsEnum reuse, int flags) {
                return docsAt.apply(at);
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
        return count;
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
