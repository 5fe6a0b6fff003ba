package dev.chestnut.core.link;

import com.google.common.base.Suppliers;
import dev.chestnut.api.FieldEvidence;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.api.WeightsReport.FieldWeight;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Says what the weights are, and what each field did to a pair's odds. For one thread. */
final class Explanations {
    private final LinkTable linked;
    private final LinkWeights weights;
    private final Scorer scorer;
    private final Objections objections;
    private final Doubts doubts;
    private final Supplier<Candidates> candidates;
    private final Supplier<Comparer> comparer;

    Explanations(LinkTable linked, InputRows inputs, LinkWeights weights) {
        StoredRows stored = linked.stored;
        this.linked = linked;
        this.weights = weights;
        this.scorer = new Scorer(stored, inputs, weights);
        this.objections = new Objections(stored, inputs.rows, Emphasis.of(stored, weights));
        this.doubts = new Doubts(stored, inputs.rows, weights);
        this.candidates = Suppliers.memoize(() -> new Candidates(stored, stored.index(), inputs.rows, weights));
        this.comparer = Suppliers.memoize(() -> new Comparer(stored, inputs.rows, weights));
    }

    WeightsReport report(WeightsReport.Source source) {
        return new WeightsReport(
                source,
                weights.learnedFrom(),
                IntStream.range(0, weights.fields().size())
                        .mapToObj(field -> new FieldWeight(
                                name(field),
                                bits(scorer.ifEqual(field)),
                                bits(scorer.ifDifferent(field)),
                                weights.offsets().get(field).describe(linked.stored.fields.get(field).kind)))
                        .toList());
    }

    /** A candidate is measured among the others, so they are found again. */
    List<FieldEvidence> ofCandidate(int input, int stored, int most) {
        return of(candidates.get().including(input, most, List.of(stored)).stream()
                .filter(pair -> pair.stored == stored)
                .findFirst()
                .orElseThrow());
    }

    List<FieldEvidence> of(int input, int stored) {
        return of(comparer.get().compare(input, stored));
    }

    private List<FieldEvidence> of(Pair pair) {
        double[] terms = scorer.terms(pair);
        double rest = scorer.logOdds(pair);
        List<FieldEvidence> evidence = new ArrayList<>();
        for (int field = 0; field < weights.fields().size(); field++) {
            double share = scorer.share(terms, field);
            rest -= share;
            int index = field;
            evidence.add(new FieldEvidence(
                    name(field),
                    pair.level(field).description,
                    bits(share),
                    objections.to(pair, field).or(() -> doubts.of(pair, index)).orElse(null)));
        }
        String likeness = String.format(Locale.ROOT, "%.0f%% alike", 100 * pair.signal(RowSignal.TRIGRAMS));
        evidence.add(new FieldEvidence(null, likeness, bits(rest), null));
        return evidence;
    }

    private String name(int field) {
        return linked.shape.on().get(field).name();
    }

    /** To two decimals. */
    private static double bits(double logOdds) {
        return Math.round(100 * logOdds / Math.log(2)) / 100.0;
    }
}
