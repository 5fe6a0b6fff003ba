package dev.chestnut.core.rank;

import static dev.chestnut.core.rank.LetterSignals.share;

import dev.chestnut.core.rank.Alignment.Side;

/** Measures how much of a query and of a value their linked words account for, and what is left over. */
final class WordSignals {
    /** How fast a word counts for less as it stands further back. */
    private static final float FADING = 0.7f;

    private WordSignals() {}

    /** What the links make of one side. */
    private static final class Shares {
        float all;
        float sure;
        float letters;
        float head;
        float front;
        float firstWord = -1;
        float lastWord;
        float linkedWeight;
        float heaviestLinked;
        float missing;
        float heaviestMissing;
        float gaps;
        float squares;
        float heaviestWord;
        boolean asideMissing;

        Shares(Side side, float[] weights) {
            float total = 0;
            float totalLetters = 0;
            float totalHead = 0;
            float totalFront = 0;
            float fade = 1;
            float pendingGap = 0;
            float totalSquares = 0;
            float heaviest = 0;
            for (int i = 0; i < side.size(); i++) {
                Word word = side.phrase.word(i);
                WordLink link = side.link(i);
                if (link == null && !side.isMissing(i)) {
                    continue;
                }
                float weight = weights[i];
                float strength = side.strength(i);
                total += weight;
                totalSquares += weight * weight;
                squares += weight * weight * strength;
                if (weight > heaviest) {
                    heaviest = weight;
                    heaviestWord = strength;
                }
                totalLetters += word.length();
                letters += word.length() * strength;
                totalFront += fade * weight;
                front += fade * weight * strength;
                if (word.clause() == 0) {
                    totalHead += weight;
                    head += weight * strength;
                }
                if (!side.phrase.isFiller(i)) {
                    fade *= FADING;
                    firstWord = firstWord < 0 ? strength : firstWord;
                    lastWord = word.clause() == 0 ? strength : lastWord;
                }
                if (link == null) {
                    missing += weight;
                    heaviestMissing = Math.max(heaviestMissing, word.aside() ? weight / 2 : weight);
                    pendingGap += linkedWeight > 0 ? weight : 0;
                    asideMissing |= word.aside();
                } else {
                    linkedWeight += weight * strength;
                    sure += link.isSure() ? weight : 0;
                    heaviestLinked = Math.max(heaviestLinked, weight * strength);
                    gaps += pendingGap;
                    pendingGap = 0;
                }
            }
            all = share(linkedWeight, total);
            squares = share(squares, totalSquares);
            sure = share(sure, total);
            letters = share(letters, totalLetters);
            head = share(head, totalHead);
            front = share(front, totalFront);
            firstWord = firstWord < 0 ? all : firstWord;
        }
    }

    static void measure(Alignment alignment, Commonness commonness, float[] queryWeights, float[] signals) {
        float[] valueWeights = commonness.weights(alignment.value.phrase);
        Shares query = new Shares(alignment.query, queryWeights);
        Shares value = new Shares(alignment.value, valueWeights);
        Signal.QUERY_COVERED.set(signals, query.all);
        Signal.VALUE_COVERED.set(signals, value.all);
        Signal.BOTH_COVERED.set(signals, Math.sqrt(query.all * value.all));
        Signal.EITHER_COVERED.set(signals, Math.max(query.all, value.all));
        Signal.WEIGHTED_OVERLAP.set(signals, Math.sqrt(query.squares * value.squares));
        Signal.QUERY_HEAVIEST_WORD.set(signals, query.heaviestWord);
        Signal.VALUE_HEAVIEST_WORD.set(signals, value.heaviestWord);
        Signal.QUERY_SURELY_COVERED.set(signals, query.sure);
        Signal.VALUE_SURELY_COVERED.set(signals, value.sure);
        Signal.QUERY_LETTERS_COVERED.set(signals, query.letters);
        Signal.VALUE_LETTERS_COVERED.set(signals, value.letters);
        Signal.QUERY_HEAD_COVERED.set(signals, query.head);
        Signal.VALUE_HEAD_COVERED.set(signals, value.head);
        Signal.BOTH_HEADS_COVERED.set(signals, Math.sqrt(query.head * value.head));
        Signal.QUERY_FRONT_COVERED.set(signals, query.front);
        Signal.VALUE_FRONT_COVERED.set(signals, value.front);
        Signal.QUERY_FIRST_WORD.set(signals, query.firstWord);
        Signal.VALUE_FIRST_WORD.set(signals, value.firstWord);
        Signal.QUERY_LAST_WORD.set(signals, query.lastWord);
        Signal.VALUE_LAST_WORD.set(signals, value.lastWord);
        Signal.LINKED_WEIGHT.set(signals, Math.min(query.linkedWeight, value.linkedWeight));
        Signal.HEAVIEST_LINKED.set(signals, Math.min(query.heaviestLinked, value.heaviestLinked));
        Signal.QUERY_MISSING.set(signals, query.missing);
        Signal.VALUE_MISSING.set(signals, value.missing);
        Signal.BOTH_MISSING.set(signals, Math.min(query.missing, value.missing));
        Signal.QUERY_HEAVIEST_MISSING.set(signals, query.heaviestMissing);
        Signal.VALUE_HEAVIEST_MISSING.set(signals, value.heaviestMissing);
        Signal.BOTH_HEAVIEST_MISSING.set(signals, Math.min(query.heaviestMissing, value.heaviestMissing));
        Signal.QUERY_GAPS.set(signals, query.gaps);
        Signal.VALUE_GAPS.set(signals, value.gaps);
        Signal.ASIDES_DIFFER.set(signals, query.asideMissing && value.asideMissing ? 1 : 0);
        measureFindable(alignment.query, commonness, queryWeights, signals);
        measureLinks(alignment, signals);
        measureReplacements(alignment, queryWeights, valueWeights, signals);
    }

    private static void measureFindable(Side query, Commonness commonness, float[] weights, float[] signals) {
        float found = 0;
        float findable = 0;
        float heaviestMissing = 0;
        float respelled = 0;
        for (int i = 0; i < query.size(); i++) {
            WordLink link = query.link(i);
            if (link != null) {
                if (link.kind() == WordLink.Kind.SLIP && commonness.isStored(query.phrase.word(i))) {
                    respelled = Math.max(respelled, weights[i]);
                }
                found += weights[i] * query.strength(i);
                findable += weights[i];
            } else if (commonness.isFindable(i) && query.isMissing(i)) {
                findable += weights[i];
                heaviestMissing = Math.max(heaviestMissing, weights[i]);
            }
        }
        Signal.NEEDLESSLY_RESPELLED.set(signals, respelled);
        Signal.FINDABLE_COVERED.set(signals, share(found, findable));
        Signal.HEAVIEST_FINDABLE_MISSING.set(signals, heaviestMissing);
    }

    private static void measureLinks(Alignment alignment, float[] signals) {
        float weakest = alignment.links.isEmpty() ? 0 : 1;
        int inOrder = 0;
        int sideBySide = 0;
        int run = 0;
        int longestRun = 0;
        int initials = 0;
        int shortened = 0;
        WordLink last = null;
        for (WordLink link : alignment.links) {
            weakest = Math.min(weakest, link.strength());
            inOrder += last == null || last.valueFrom() < link.valueFrom() ? 1 : 0;
            boolean follows =
                    last == null || (last.queryTo() == link.queryFrom() && last.valueTo() == link.valueFrom());
            sideBySide += follows ? 1 : 0;
            run = (follows ? run : 0) + Math.min(link.queryTo() - link.queryFrom(), link.valueTo() - link.valueFrom());
            longestRun = Math.max(longestRun, run);
            shortened += link.kind() == WordLink.Kind.SHORTENED ? 1 : 0;
            if (link.kind() == WordLink.Kind.INITIALS) {
                initials =
                        Math.max(initials, link.queryTo() - link.queryFrom() + link.valueTo() - link.valueFrom() - 1);
            }
            last = link;
        }
        int count = alignment.links.size();
        Signal.WEAKEST_LINK.set(signals, weakest);
        Signal.IN_ORDER.set(signals, share(inOrder, count));
        Signal.SIDE_BY_SIDE.set(signals, share(sideBySide, count));
        Signal.LINKED_RUN.set(signals, share(longestRun, Math.min(alignment.query.size(), alignment.value.size())));
        WordLink first = count == 0 ? null : alignment.links.getFirst();
        Signal.FIRST_WORDS_LINKED.set(
                signals, first != null && first.queryFrom() + first.valueFrom() == 0 ? first.strength() : 0);
        Signal.INITIALS.set(signals, initials);
        Signal.SHORTENED.set(signals, share(shortened, count));
    }

    /** The pairs of sounds in the words that have no link. */
    private static int[] leftovers(Side side) {
        StringBuilder spoken = new StringBuilder(" ");
        for (int i = 0; i < side.size(); i++) {
            if (!side.isLinked(i) && side.phrase.word(i).isLetters() && !side.phrase.isFiller(i)) {
                spoken.append(side.phrase.spokenWords[i]).append(' ');
            }
        }
        return Phrase.grams(spoken.toString(), 2);
    }

    private static float alike(int[] a, int[] b) {
        return a.length == 0 || b.length == 0 ? 1 : share(2 * Phrase.shared(a, b), a.length + b.length);
    }

    private static void measureReplacements(
            Alignment alignment, float[] queryWeights, float[] valueWeights, float[] signals) {
        Phrase query = alignment.query.phrase;
        Phrase value = alignment.value.phrase;
        float replaced = 0;
        boolean opposites = false;
        for (int i = 0; i < query.size(); i++) {
            if (alignment.query.isLinked(i)) {
                continue;
            }
            for (int j = 0; j < value.size(); j++) {
                if (!alignment.value.isLinked(j)) {
                    opposites |= query.topics[i].exclusive && query.topics[i] == value.topics[j];
                    if (alignment.inSamePlace(i, j)) {
                        replaced = Math.max(replaced, Math.min(queryWeights[i], valueWeights[j]));
                    }
                }
            }
        }
        Signal.LEFTOVERS_ALIKE.set(signals, alike(leftovers(alignment.query), leftovers(alignment.value)));
        Signal.REPLACED.set(signals, replaced);
        Signal.OPPOSITES.set(signals, opposites ? 1 : 0);
    }
}
