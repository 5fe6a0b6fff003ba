package dev.chestnut.core.link;

import com.google.common.primitives.Doubles;
import java.util.List;

/**
 * All that gives a pair of rows its odds.
 *
 * @param learnedFrom how many rows taught them; 0 for the bundled ones
 * @param depth how many of a row's candidates are worth comparing
 * @param partners how many stored rows an input row is the same thing as, on average
 * @param disputed the share of the pairs that agree on much, and yet are {@linkplain Pair#isDisputed disputed}
 * @param blend see {@link Blend}
 */
public record LinkWeights(
        long learnedFrom, int depth, double partners, double disputed, List<FieldWeights> fields, List<Double> blend) {
    /** A verdict must hold even when half of what is asked has no answer. */
    static final double USUAL_PARTNERS = 0.5;

    private static final double USUALLY_DISPUTED = 0.6;

    static LinkWeights starting(StoredRows stored, List<Double> sharedBlend) {
        return new LinkWeights(
                0,
                Candidates.USUAL,
                USUAL_PARTNERS,
                USUALLY_DISPUTED,
                stored.fields.stream()
                        .map(field -> FieldWeights.guessed(field.kind))
                        .toList(),
                Doubles.asList(Blend.spread(sharedBlend, stored.fields.size())));
    }

    LinkWeights withBlend(List<Double> other) {
        return new LinkWeights(learnedFrom, depth, partners, disputed, fields, List.copyOf(other));
    }

    List<Offset> offsets() {
        return fields.stream().map(FieldWeights::offset).toList();
    }
}
