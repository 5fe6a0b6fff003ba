package dev.chestnut.core.link;

import com.google.common.primitives.Doubles;
import java.util.Arrays;
import java.util.List;

/** Weighs pairs of some input rows with the stored ones. Safe for many threads. */
final class Scorer {
    /** Past these, odds only upset the arithmetic of sharing them out. */
    private static final double MOST_LOG_ODDS = 25;

    private static final double EQUAL_THROUGHOUT = 7;

    /** No rival's absence can lift lower odds than these to a score at which a doubt would matter. */
    private static final float WORTH_A_DOUBT = 0.01f;

    /** How much more than its fields' levels a pair may have in its favour. */
    private static final double UNSEEN_BY_FIELDS = 3;

    private final StoredRows stored;
    private final InputRows inputs;
    private final double logPartners;
    private final Doubts doubts;
    private final double disputed;
    private final boolean untaught;

    /** No file's rivals have shown how this table's near misses look, so rules stand in for what they would teach. */
    private final boolean unrivalled;

    private final double[][] ofSame;
    private final double[][] ofOthers;
    private final double[] blend;

    Scorer(StoredRows stored, InputRows inputs, LinkWeights weights) {
        this.stored = stored;
        this.inputs = inputs;
        this.logPartners = Math.log(weights.partners());
        this.untaught = weights.learnedFrom() == 0;
        this.unrivalled = untaught || inputs.rows.stored();
        this.doubts = new Doubts(stored, inputs.rows, weights);
        this.disputed = weights.disputed();
        this.ofSame = weights.fields().stream()
                .map(field -> Doubles.toArray(field.ofSame()))
                .toArray(double[][]::new);
        this.ofOthers = weights.fields().stream()
                .map(field -> Doubles.toArray(field.ofOthers()))
                .toArray(double[][]::new);
        this.blend = Doubles.toArray(weights.blend());
    }

    /** How much likelier a pair like this is to be one thing than two, before any rival is heard. */
    double logOdds(Pair pair) {
        double least = unrivalled && pair.identical ? EQUAL_THROUGHOUT : -MOST_LOG_ODDS;
        double[] terms = terms(pair);
        double logOdds = Logistic.dot(blend, terms);
        Level name = stored.name < 0 ? Level.EQUAL : pair.level(stored.name);
        double chance = terms[Blend.CHANCE] + terms[Blend.PARTNERS];
        if (name == Level.BLANK) {
            // Rows without a name may be alike in the little that they have, so only the evidence counts.
            logOdds = Math.min(logOdds, chance + Arrays.stream(evidence(pair)).sum());
        } else if (untaught && name.likeness <= Level.ALIKE_20.likeness) {
            // Nothing shows yet which fields repeat each other, and under another name they must not add up.
            logOdds = Math.min(logOdds, chance + surelyIndependent(evidence(pair)));
        } else if (!untaught && !inputs.rows.stored() && name.likeness >= Level.SLIP.likeness) {
            // Among rows of one name, such as a payee's bills, the other fields decide, however alike the rows look.
            double evidence = Arrays.stream(terms, Blend.FIELDS, terms.length).sum();
            logOdds = Math.min(logOdds, chance + evidence + UNSEEN_BY_FIELDS);
        }
        return Math.clamp(logOdds, least, MOST_LOG_ODDS);
    }

    Odds odds(List<Pair> pairs) {
        float[] odds = new float[pairs.size()];
        int[] rows = new int[odds.length];
        boolean[] doubted = new boolean[odds.length];
        for (int i = 0; i < odds.length; i++) {
            rows[i] = pairs.get(i).stored;
            odds[i] = (float) Math.exp(logOdds(pairs.get(i)));
            doubted[i] = odds[i] >= WORTH_A_DOUBT && isDoubted(pairs.get(i));
        }
        return new Odds(rows, odds, doubted);
    }

    /** Whether a pair must not be {@code matched}, whatever its odds. */
    boolean isDoubted(Pair pair) {
        return doubts.of(pair);
    }

    /** A given name and a date repeat no other field. Of the rest, which may, only the strongest is heard. */
    private double surelyIndependent(double[] evidence) {
        double sum = 0;
        double strongest = 0;
        for (int field = 0; field < evidence.length; field++) {
            StoredField storedField = stored.fields.get(field);
            if (field == stored.name || storedField.givenNames || storedField.kind.isTime()) {
                sum += evidence[field];
            } else {
                strongest = Math.max(strongest, evidence[field]);
            }
        }
        return sum + strongest;
    }

    /** What one field adds to the log-odds. */
    double share(double[] terms, int field) {
        int at = Blend.FIELDS + 2 * field;
        return blend[at] * terms[at] + blend[at + 1] * terms[at + 1];
    }

    /** What a typical equal value adds. */
    double ifEqual(int field) {
        double evidence = ofSame[field][Level.EQUAL.place()] + stored.fields.get(field).information;
        return blend[Blend.FIELDS + 2 * field] * Math.max(0, evidence);
    }

    double ifDifferent(int field) {
        int level = (stored.fields.get(field).givenNames ? Level.OTHER_NAME : Level.DIFFERENT).place();
        return blend[Blend.FIELDS + 2 * field + 1] * Math.min(0, ofSame[field][level] - ofOthers[field][level]);
    }

    /** See {@link Blend}. */
    double[] terms(Pair pair) {
        double[] terms = new double[blend.length];
        terms[Blend.CONSTANT] = 1;
        terms[Blend.CHANCE] = -Math.log(stored.blockSize(pair.stored) + StoredField.IMAGINED_ROWS);
        terms[Blend.PARTNERS] = logPartners;
        for (RowSignal signal : RowSignal.ALL) {
            terms[Blend.SIGNALS + signal.place()] = pair.signal(signal);
        }
        terms[Blend.DISPUTE] = pair.isDisputed() ? disputed : 0;
        double[] evidence = evidence(pair);
        for (int field = 0; field < evidence.length; field++) {
            terms[Blend.FIELDS + 2 * field + (evidence[field] > 0 ? 0 : 1)] = evidence[field];
        }
        return terms;
    }

    /** That of each field, less what a stronger field has said already. */
    double[] evidence(Pair pair) {
        int fields = ofSame.length;
        double[] alone = new double[fields];
        for (int field = 0; field < fields; field++) {
            double own = evidence(pair, field);
            alone[field] = own > 0 && stored.isInTheName(pair, field) ? 0 : own;
        }
        double[] evidence = alone.clone();
        for (int field = 0; field < fields; field++) {
            for (int known = 0; known < fields && evidence[field] < 0; known++) {
                boolean heardFirst = alone[known] < alone[field] || (alone[known] == alone[field] && known < field);
                evidence[field] = heardFirst && stored.repeats.areTied(known, field) ? 0 : evidence[field];
            }
            for (int known = 0; known < fields && evidence[field] > 0; known++) {
                boolean heardFirst = alone[known] > alone[field] || (alone[known] == alone[field] && known < field);
                if (heardFirst && pair.level(known) == Level.EQUAL) {
                    evidence[field] = Math.min(evidence[field], stored.repeats.surprise(known, field));
                }
            }
        }
        return evidence;
    }

    /** The logarithm of how much likelier the field's level is for one thing than for two. */
    private double evidence(Pair pair, int field) {
        Level level = pair.level(field);
        if (level == Level.BLANK) {
            return 0;
        }
        double same = ofSame[field][level.place()];
        double evidence = same - ofOthers[field][level.place()];
        if (level == Level.SWAPPED || (evidence <= 0 && level != Level.EQUAL)) {
            return evidence;
        }
        double rarity = stored.fields.get(field).rarity(pair.stored);
        if (level == Level.EQUAL) {
            return Math.max(0, same + rarity);
        }
        // To be near a common value says little, and so does a value that other stored rows have as their own.
        double most = Math.min(rarity, same + inputs.rarity(field, pair.input));
        return Math.min(evidence, Math.max(0, most));
    }
}
