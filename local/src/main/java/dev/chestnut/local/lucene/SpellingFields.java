package dev.chestnut.local.lucene;

import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.util.BytesRef;

/** How a value's terms are stored. An instance reuses one token stream, so it makes one value's fields at a time. */
final class SpellingFields {
    /** How many terms the value has. */
    static final String LENGTH = "length";

    /** Lucene refuses a huge term, and this much of one tells it from others. */
    private static final int MAX_TERM_LENGTH = 255;

    private static final FieldType TERMS = new FieldType();

    static {
        TERMS.setIndexOptions(IndexOptions.DOCS);
        TERMS.setOmitNorms(true);
        TERMS.freeze();
    }

    private final GivenTerms stream = new GivenTerms();
    private final Map<String, Field> fieldByIndex = new HashMap<>();

    static String termsOf(String index) {
        return "terms:" + index;
    }

    static BytesRef term(String term) {
        return new BytesRef(cut(term));
    }

    List<IndexableField> of(String index, List<String> terms) {
        stream.remaining = terms.iterator();
        return List.of(
                fieldByIndex.computeIfAbsent(index, name -> new Field(termsOf(name), stream, TERMS)),
                new NumericDocValuesField(LENGTH, terms.size()));
    }

    private static String cut(String term) {
        return term.length() > MAX_TERM_LENGTH ? term.substring(0, MAX_TERM_LENGTH) : term;
    }

    private static final class GivenTerms extends TokenStream {
        private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
        private Iterator<String> remaining = List.<String>of().iterator();

        @Override
        public boolean incrementToken() {
            if (!remaining.hasNext()) {
                return false;
            }
            clearAttributes();
            term.append(cut(remaining.next()));
            return true;
        }
    }
}
