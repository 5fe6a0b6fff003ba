package dev.chestnut.core.rank;

import dev.chestnut.core.table.IndexValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** All that was measured about a query and a list of texts. A {@link Ranker} weighs it, and training learns from it. */
public final class Measurements {
    private static final int SIGNALS = Signal.values().length;

    /**
     * One text measured against one wording of the query.
     *
     * @param hasCosine whether its cosine was measured, and not guessed or left at 0
     */
    record Reading(int text, float[] signals, boolean hasCosine) {}

    /** First each text against the query as typed, in order, and then against its other wordings. */
    final List<Reading> readings = new ArrayList<>();

    /** Each text against the query as typed. */
    final List<Alignment> alignments;

    final boolean hasCosines;
    final List<Candidate> candidates;

    /** For each text, the first in the list that the query gives no way to tell from it. */
    final int[] twin;

    private final QueryText query;
    private final List<IndexValue> values;

    /** @param meanings by position, for the texts that have a vector */
    Measurements(QueryText query, List<IndexValue> values, Map<Integer, Meaning.Nearness> meanings) {
        this.query = query;
        this.values = values;
        candidates =
                values.stream().map(value -> Candidate.of(query, value.text())).toList();
        alignments = align(query.asTyped);
        hasCosines = !meanings.isEmpty();
        read(query.asTyped, alignments, meanings, phrase -> true);
        for (Wording wording : query.reworded) {
            read(wording, align(wording), Map.of(), phrase -> true);
        }
        if (query.romanised != null) {
            read(query.romanised, align(query.romanised), Map.of(), phrase -> !Phrase.hasIdeographs(phrase.words));
        }
        ListSignals.measure(readings.stream().map(Reading::signals).toList());
        twin = new int[values.size()];
        Map<String, Integer> shapes = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            Integer first =
                    shapes.putIfAbsent(shape(alignments.get(i), readings.get(i).signals()), i);
            twin[i] = first == null ? i : first;
        }
    }

    public int size() {
        return twin.length;
    }

    /** One text's signals, in the order of {@link Signal}. Not a copy. */
    public float[] signals(int text) {
        return readings.get(text).signals();
    }

    /** Whether the weights have a say in a text's score, as they don't when it is the query in all but its marks. */
    public boolean isInexact(int text) {
        return candidates.get(text).sameness() == Sameness.DIFFERENT;
    }

    /** One text against the wording of the query that covers it best. */
    Reading bestReading(int text) {
        Reading best = readings.get(text);
        for (int i = size(); i < readings.size(); i++) {
            Reading reading = readings.get(i);
            if (reading.text() == text
                    && Signal.BOTH_COVERED.in(reading.signals()) > Signal.BOTH_COVERED.in(best.signals())) {
                best = reading;
            }
        }
        return best;
    }

    boolean hasConflict(int text) {
        return Signal.hasConflict(bestReading(text).signals());
    }

    String index(int text) {
        return values.get(text).index();
    }

    boolean areRivals(int text, int other) {
        return index(text).equals(index(other)) && !isOneAnswer(text, other);
    }

    /** Whether two texts differ in no more than case and marks, so that neither is evidence against the other. */
    boolean isOneAnswer(int text, int other) {
        return candidates
                        .get(text)
                        .phrase()
                        .compact
                        .equals(candidates.get(other).phrase().compact)
                && twin[text] == twin[other];
    }

    private List<Alignment> align(Wording wording) {
        List<Alignment> aligned = new ArrayList<>(candidates.size());
        for (Candidate candidate : candidates) {
            aligned.add(new Alignment(wording, candidate.phrase()));
        }
        return aligned;
    }

    private void read(
            Wording wording,
            List<Alignment> alignments,
            Map<Integer, Meaning.Nearness> meanings,
            Predicate<Phrase> wanted) {
        Commonness commonness = new Commonness(wording.phrase(), alignments);
        float[] queryWeights = commonness.queryWeights();
        for (int i = 0; i < alignments.size(); i++) {
            Alignment alignment = alignments.get(i);
            Phrase value = alignment.value.phrase;
            if (wanted.test(value)) {
                float[] signals = new float[SIGNALS];
                Signal.RARE_TRIGRAMS_OF_QUERY.set(signals, commonness.rareTrigramsIn(value));
                LetterSignals.measure(alignment.queryToSpell(), alignment.valueToSpell(), signals);
                WordSignals.measure(alignment, commonness, queryWeights, signals);
                NumberSignals.measure(alignment, signals);
                FrequencySignals.measure(alignment, wording, signals);
                count(candidates.get(i).conflicts(query, alignment), signals);
                if (hasCosines) {
                    meanings.getOrDefault(i, Meaning.Nearness.guessedFrom(signals))
                            .putInto(signals);
                }
                readings.add(new Reading(i, signals, meanings.containsKey(i)));
            }
        }
    }

    private static void count(List<Conflict> conflicts, float[] signals) {
        for (Conflict conflict : conflicts) {
            Signal count = conflict.isOneSided()
                    ? Signal.ONE_SIDED_CONFLICTS
                    : switch (conflict.kind()) {
                        case WORD -> Signal.WORD_CONFLICTS;
                        case NUMBER, PHONE, EMAIL -> Signal.NUMBER_CONFLICTS;
                        default -> Signal.OTHER_CONFLICTS;
                    };
            count.set(signals, Math.min(count.in(signals) + 1, 3));
        }
    }

    /**
     * A value with the words that the query says nothing about blanked out. Such numbers are always blanked, and other
     * words only if the value has the whole query: {@code Elm Depot} is no nearer to {@code ELM DEPOT NORTH} than to
     * {@code ELM DEPOT SOUTH}. Nor is {@code J. Smith} nearer to John than to Jane.
     */
    private static String shape(Alignment alignment, float[] signals) {
        boolean wholeQuery = true;
        for (int i = 0; i < alignment.query.size(); i++) {
            wholeQuery &= alignment.query.isLinked(i);
        }
        StringBuilder shape = new StringBuilder(Signal.hasConflict(signals) ? "!" : "");
        for (int i = 0; i < alignment.value.size(); i++) {
            Word word = alignment.value.phrase.word(i);
            WordLink link = alignment.value.link(i);
            if (link == null && (wholeQuery || word.isLabel())) {
                shape.append(alignment.value.phrase.topics[i] == Lexicon.Topic.LEGAL_FORM ? "." : "?");
            } else if (link != null
                    && link.kind() == WordLink.Kind.SHORTENED
                    && alignment.query.phrase.word(link.queryFrom()).length() == 1) {
                shape.append(word.text().charAt(0)).append('?');
            } else {
                shape.append(word.text());
            }
            shape.append(' ');
        }
        return shape.toString();
    }
}
