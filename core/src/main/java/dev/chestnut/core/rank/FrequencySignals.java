package dev.chestnut.core.rank;

import static dev.chestnut.core.rank.LetterSignals.share;

import dev.chestnut.core.rank.Alignment.Side;

/** Measures by the {@link Vocabulary} how much the linked and the missing words say, and how likely each slip is. */
final class FrequencySignals {
    /** On the Zipf scale, about the frequency of "the", which says nothing. */
    private static final float COMMONEST = 7.5f;

    private static final float MOST_INFORMATION = 6;

    private static final float SURE_CORRECTION = 8;
    private static final float WEAK_LINK = 0.6f;

    private FrequencySignals() {}

    /** How much one side's words say. */
    private static final class Information {
        float linked;
        float all;
        float rarestLinked;
        float rarestMissing;
        float missingBefore;
        float missingAfter;
        float missingInRemarks;
        boolean nameMissing;

        Information(Side side) {
            for (int i = 0; i < side.size(); i++) {
                float information = of(side.phrase, i);
                if (side.isLinked(i)) {
                    all += information;
                    linked += information * side.strength(i);
                    rarestLinked = Math.max(rarestLinked, information * side.strength(i));
                    missingAfter = 0;
                } else if (side.isMissing(i)) {
                    all += information;
                    Word word = side.phrase.word(i);
                    Vocabulary.Entry entry = side.phrase.entry(i);
                    nameMissing |= word.isLetters()
                            && word.length() > 2
                            && side.phrase.topics[i] == Lexicon.Topic.OTHER
                            && (!entry.isInDictionary() || entry.isGivenName());
                    if (word.aside() || (word.clause() > 0 && linked > 0)) {
                        missingInRemarks += information;
                    } else {
                        rarestMissing = Math.max(rarestMissing, information);
                        missingBefore += linked == 0 ? information : 0;
                        missingAfter += information;
                    }
                }
            }
        }

        private static float of(Phrase phrase, int index) {
            Word word = phrase.word(index);
            float rarity = word.isLetters() ? COMMONEST - phrase.entry(index).frequency() : 2 + word.length();
            return Math.min(rarity, MOST_INFORMATION) * (phrase.topics[index].tells() ? 1 : 0.2f);
        }
    }

    static void measure(Alignment alignment, Wording wording, float[] signals) {
        Information query = new Information(alignment.query);
        Information value = new Information(alignment.value);
        Signal.LINKED_INFORMATION.set(signals, Math.min(query.linked, value.linked));
        Signal.RAREST_LINKED.set(signals, Math.min(query.rarestLinked, value.rarestLinked));
        Signal.QUERY_INFORMATION_COVERED.set(signals, share(query.linked, query.all));
        Signal.VALUE_INFORMATION_COVERED.set(signals, share(value.linked, value.all));
        Signal.QUERY_RAREST_MISSING.set(signals, query.rarestMissing);
        Signal.VALUE_RAREST_MISSING.set(signals, value.rarestMissing);
        Signal.BOTH_RAREST_MISSING.set(signals, Math.min(query.rarestMissing, value.rarestMissing));
        Signal.QUERY_MISSING_BEFORE.set(signals, query.missingBefore);
        Signal.VALUE_MISSING_BEFORE.set(signals, value.missingBefore);
        Signal.QUERY_MISSING_AFTER.set(signals, query.missingAfter);
        Signal.VALUE_MISSING_AFTER.set(signals, value.missingAfter);
        Signal.QUERY_MISSING_IN_REMARKS.set(signals, query.missingInRemarks);
        Signal.VALUE_MISSING_IN_REMARKS.set(signals, value.missingInRemarks);
        int typedLeft = alignment.query.tellingLeftovers();
        int storedLeft = alignment.value.tellingLeftovers();
        Signal.FEWER_LEFT_OVER.set(signals, Math.min(typedLeft, storedLeft));
        Signal.MORE_LEFT_OVER.set(signals, Math.max(typedLeft, storedLeft));
        Signal.QUERY_NAME_MISSING.set(signals, query.nameMissing ? 1 : 0);
        Signal.VALUE_NAME_MISSING.set(signals, value.nameMissing ? 1 : 0);
        measureSlips(alignment, wording, signals);
    }

    private static void measureSlips(Alignment alignment, Wording wording, float[] signals) {
        Phrase query = alignment.query.phrase;
        Phrase value = alignment.value.phrase;
        float typedFrequency = 0;
        float storedFrequency = COMMONEST;
        float worst = 0;
        float correction = SURE_CORRECTION;
        int plurals = 0;
        float endings = 0;
        for (WordLink link : alignment.links) {
            int i = link.queryFrom();
            String typed = query.word(i).text();
            String stored = value.word(link.valueFrom()).text();
            plurals += link.kind() == WordLink.Kind.FORM && typed.endsWith("s") != stored.endsWith("s") ? 1 : 0;
            if (link.isSure()
                    || link.kind() == WordLink.Kind.INITIALS
                    || link.kind() == WordLink.Kind.SLIP_IN_FULL_FORM
                    || !link.isOneToOne()) {
                continue;
            }
            typedFrequency = Math.max(
                    typedFrequency, query.entry(i).isEnglish() ? query.entry(i).frequency() : 0);
            storedFrequency =
                    Math.min(storedFrequency, value.entry(link.valueFrom()).frequency());
            if (link.kind() != WordLink.Kind.SHORTENED
                    || (Math.abs(typed.length() - stored.length()) <= 2
                            && Math.min(typed.length(), stored.length()) > 4)) {
                float slips = EditDistance.slips(typed, stored);
                worst = Math.max(worst, slips);
                // A weak link is no likely correction, and isn't worth the lookups.
                float logOdds = link.strength() < WEAK_LINK
                        ? -SURE_CORRECTION
                        : wording.correctionsOf(i).logOddsOf(stored, value.entry(link.valueFrom()));
                correction = Math.min(correction, Math.max(logOdds, -SURE_CORRECTION));
                endings = Math.max(endings, 3 - Math.min(3, EditDistance.commonSuffix(typed, stored)));
            }
        }
        Signal.RESPELLED_WORD_FREQUENCY.set(signals, typedFrequency);
        Signal.MEANT_WORD_FREQUENCY.set(signals, storedFrequency);
        Signal.WORST_SLIPS.set(signals, worst);
        Signal.LIKELIEST_CORRECTION.set(signals, correction);
        Signal.PLURALS.set(signals, plurals);
        Signal.ENDING_CHANGED.set(signals, endings);
    }
}
