package dev.chestnut.core.rank;

import static dev.chestnut.core.rank.LetterSignals.share;

import java.util.List;

/**
 * Measures how far a list's best value stands out. A table seldom holds one thing twice, so its values show how alike
 * two different things can be: a query that is no nearer to a value than its siblings are may be one more sibling.
 *
 * <p>Each signal has a limit past which it doesn't move, so that unrelated values change none of them.
 */
public final class RivalSignals {
    private static final float UNRELATED_TRIGRAMS = 0.35f;
    private static final int MOST_COUNTED = 8;

    private RivalSignals() {}

    /** A value's signals with these filled in, as they are when it comes first among those of its index. */
    public static float[] measure(Measurements evidence, int best) {
        float[] signals = evidence.bestReading(best).signals().clone();
        Alignment alignment = evidence.alignments.get(best);
        int[] trigrams = alignment.value.phrase.trigrams;
        float toQuery = Signal.TRIGRAMS.in(signals);
        float nearestSibling = UNRELATED_TRIGRAMS;
        int nearerSiblings = 0;
        int sameWords = 0;
        int twins = 0;
        int extensions = 0;
        int otherWords = 0;
        int[] holders = new int[alignment.query.size()];
        List<Signal> compared = List.of(Signal.QUERY_COVERED, Signal.BOTH_COVERED, Signal.SPELLING, Signal.COSINE);
        float[] rivals = {0.3f, 0.3f, 0.5f, 0.4f};
        for (int text = 0; text < evidence.size(); text++) {
            if (!evidence.areRivals(text, best)) {
                continue;
            }
            if (evidence.twin[text] == evidence.twin[best]) {
                twins++;
                continue;
            }
            Alignment other = evidence.alignments.get(text);
            int[] others = other.value.phrase.trigrams;
            float alike = share(2 * Phrase.shared(trigrams, others), trigrams.length + others.length);
            nearestSibling = Math.max(nearestSibling, alike);
            nearerSiblings += alike >= Math.max(toQuery, UNRELATED_TRIGRAMS) ? 1 : 0;
            sameWords += hasTheWordsOf(other, alignment) ? 1 : 0;
            extensions += Phrase.shared(trigrams, others) >= 0.9f * trigrams.length ? 1 : 0;
            boolean hasOther = false;
            boolean hasSame = false;
            for (int i = 0; i < holders.length; i++) {
                if (other.query.strength(i) >= 0.75f && other.query.phrase.topics[i].tells()) {
                    holders[i]++;
                    hasOther |= alignment.query.isMissing(i);
                    hasSame |= alignment.query.isLinked(i);
                }
            }
            otherWords += hasOther && hasSame ? 1 : 0;
            for (int i = 0; i < rivals.length; i++) {
                rivals[i] = Math.max(rivals[i], compared.get(i).in(evidence.signals(text)));
            }
        }
        int fewestHolders = MOST_COUNTED;
        for (int i = 0; i < holders.length; i++) {
            if (alignment.query.isLinked(i) && alignment.query.phrase.topics[i].tells()) {
                fewestHolders = Math.min(fewestHolders, holders[i]);
            }
        }
        Signal.HOLDERS_OF_RAREST_WORD.set(signals, fewestHolders);
        Signal.EXTENSIONS.set(signals, Math.min(extensions, MOST_COUNTED));
        Signal.RIVALS_WITH_OTHER_WORDS.set(signals, Math.min(otherWords, MOST_COUNTED));
        Signal.TWINS.set(signals, Math.min(twins, MOST_COUNTED));
        Signal.NEAREST_SIBLING.set(signals, nearestSibling);
        Signal.LEAD_OVER_SIBLING.set(signals, toQuery - nearestSibling);
        Signal.NEARER_SIBLINGS.set(signals, Math.min(nearerSiblings, MOST_COUNTED));
        Signal.RIVALS_WITH_ITS_WORDS.set(signals, Math.min(sameWords, MOST_COUNTED));
        Signal.LEAD_IN_QUERY_COVERED.set(signals, compared.get(0).in(signals) - rivals[0]);
        Signal.LEAD_IN_BOTH_COVERED.set(signals, compared.get(1).in(signals) - rivals[1]);
        Signal.LEAD_IN_SPELLING.set(signals, compared.get(2).in(signals) - rivals[2]);
        Signal.LEAD_IN_COSINE.set(signals, evidence.hasCosines ? compared.get(3).in(signals) - rivals[3] : 0);
        return signals;
    }

    /** Whether one value has all the query's words that another has, and about as surely. */
    private static boolean hasTheWordsOf(Alignment one, Alignment other) {
        for (int i = 0; i < other.query.size(); i++) {
            if (other.query.phrase.topics[i].tells() && one.query.strength(i) < other.query.strength(i) - 0.15f) {
                return false;
            }
        }
        return !one.links.isEmpty();
    }
}
