package dev.chestnut.local.lucene;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValuesSkipIndexType;
import org.apache.lucene.index.DocValuesType;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.ParallelLeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.VectorEncoding;
import org.apache.lucene.index.VectorSimilarityFunction;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefArray;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/** {@link SpelledValues} in the form that Lucene copies into an index. An empty reader answers for all that they lack. */
final class HeapSegment extends FilterLeafReader {
    private final Map<String, Terms> terms;
    private final BytesRefArray values;
    private final int[] lengths;
    private final FieldInfos fields;

    HeapSegment(Map<String, Terms> terms, BytesRefArray values, int[] lengths) throws IOException {
        super(new ParallelLeafReader());
        this.terms = terms;
        this.values = values;
        this.lengths = lengths;
        List<FieldInfo> all = new ArrayList<>();
        terms.keySet().forEach(name -> all.add(field(name, all.size(), IndexOptions.DOCS, DocValuesType.NONE)));
        all.add(field(StoredValue.VALUE_FIELD, all.size(), IndexOptions.NONE, DocValuesType.BINARY));
        all.add(field(SpellingFields.LENGTH, all.size(), IndexOptions.NONE, DocValuesType.NUMERIC));
        this.fields = new FieldInfos(all.toArray(FieldInfo[]::new));
    }

    private static FieldInfo field(String name, int number, IndexOptions indexed, DocValuesType stored) {
        return new FieldInfo(
                name,
                number,
                /* storeTermVector= */ false,
                /* omitNorms= */ indexed != IndexOptions.NONE,
                /* storePayloads= */ false,
                indexed,
                stored,
                DocValuesSkipIndexType.NONE,
                /* dvGen= */ -1,
                new HashMap<>(),
                /* pointDimensionCount= */ 0,
                /* pointIndexDimensionCount= */ 0,
                /* pointNumBytes= */ 0,
                /* vectorDimension= */ 0,
                VectorEncoding.FLOAT32,
                VectorSimilarityFunction.EUCLIDEAN,
                /* softDeletesField= */ false,
                /* isParentField= */ false);
    }

    @Override
    public FieldInfos getFieldInfos() {
        return fields;
    }

    @Override
    public @Nullable Terms terms(String field) {
        return terms.get(field);
    }

    @Override
    public int maxDoc() {
        return values.size();
    }

    @Override
    public int numDocs() {
        return values.size();
    }

    @Override
    public BinaryDocValues getBinaryDocValues(String field) {
        BytesRefBuilder spare = new BytesRefBuilder();
        return new BinaryDocValues() {
            private int doc = -1;

            @Override
            public BytesRef binaryValue() {
                return values.get(spare, doc);
            }

            @Override
            public boolean advanceExact(int target) {
                return advance(target) == target;
            }

            @Override
            public int advance(int target) {
                doc = docOrEnd(target);
                return doc;
            }

            @Override
            public int nextDoc() {
                return advance(doc + 1);
            }

            @Override
            public int docID() {
                return doc;
            }

            @Override
            public long cost() {
                return maxDoc();
            }
        };
    }

    @Override
    public NumericDocValues getNumericDocValues(String field) {
        return new NumericDocValues() {
            private int doc = -1;

            @Override
            public long longValue() {
                return lengths[doc];
            }

            @Override
            public boolean advanceExact(int target) {
                return advance(target) == target;
            }

            @Override
            public int advance(int target) {
                doc = docOrEnd(target);
                return doc;
            }

            @Override
            public int nextDoc() {
                return advance(doc + 1);
            }

            @Override
            public int docID() {
                return doc;
            }

            @Override
            public long cost() {
                return maxDoc();
            }
        };
    }

    private int docOrEnd(int doc) {
        return doc < values.size() ? doc : NumericDocValues.NO_MORE_DOCS;
    }

    @Override
    public @Nullable CacheHelper getCoreCacheHelper() {
        return null;
    }

    @Override
    public @Nullable CacheHelper getReaderCacheHelper() {
        return null;
    }
}
