package dev.chestnut.core.rank;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** All that was measured about a query and a list of texts. A {@link Ranker} weighs it, and training learns from it. */
public final class Evidence {
    private static final int SIGNALS = Signal.values().length;

    /**
     * One text measured against one wording of the query.
     *
     * @param hasCosine whether its cosine was measured, and not guessed or left at 0
     */
    record Reading(int text, float[] signals, boolean hasCosine) {}

    /** First each text against the query as typed, in order, and then against its other wordings. */
    final List<Reading> readings = new ArrayList<>();

    final boolean hasCosines;
    final Sameness[] sameness;

    /** For each text, the first in the list that the query gives no way to tell from it. */
    final int[] twin;

    /** @param meanings by position, for the texts that have a vector */
    Evidence(Query query, List<String> texts, Map<Integer, Meaning.Nearness> meanings) {
        List<Phrase> phrases =
                texts.stream().map(text -> phraseFor(query, text)).toList();
        List<Alignment> alignments = align(query.asTyped, phrases);
        hasCosines = !meanings.isEmpty();
        read(query.asTyped, alignments, meanings, phrase -> true);
        for (Wording wording : query.reworded) {
            read(wording, align(wording, phrases), Map.of(), phrase -> true);
        }
        if (query.romanised != null) {
            read(
                    query.romanised,
                    align(query.romanised, phrases),
                    Map.of(),
                    phrase -> !Phrase.hasIdeographs(phrase.words));
        }
        ListSignals.measure(readings.stream().map(Reading::signals).toList());
        sameness = new Sameness[texts.size()];
        twin = new int[texts.size()];
        Map<String, Integer> shapes = new HashMap<>();
        for (int i = 0; i < texts.size(); i++) {
            sameness[i] = Sameness.of(query, texts.get(i), phrases.get(i));
            Integer first = shapes.putIfAbsent(shape(alignments.get(i)), i);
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

    /** A query in Latin letters can only mean the sound of a value's ideographs. */
    static Phrase phraseFor(Query query, String text) {
        List<Word> words = Tokenizer.words(text);
        boolean romanise = query.romanised == null && query.reworded.isEmpty() && Phrase.hasIdeographs(words);
        return new Phrase(romanise ? Tokenizer.romanised(text) : words);
    }

    private static List<Alignment> align(Wording wording, List<Phrase> phrases) {
        List<Alignment> alignments = new ArrayList<>(phrases.size());
        for (Phrase phrase : phrases) {
            alignments.add(new Alignment(wording, phrase));
        }
        return alignments;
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
                LetterSignals.measure(alignment.queryInValuesForms(), value, signals);
                WordSignals.measure(alignment, commonness, queryWeights, signals);
                NumberSignals.measure(alignment, signals);
                if (hasCosines) {
                    meanings.getOrDefault(i, Meaning.Nearness.guessedFrom(signals))
                            .putInto(signals);
                }
                readings.add(new Reading(i, signals, meanings.containsKey(i)));
            }
        }
    }

    /**
     * A value with the words that the query says nothing about blanked out. Such numbers are always blanked, and other
     * words only if the value has the whole query: {@code Elm Depot} is no nearer to {@code ELM DEPOT NORTH} than to
     * {@code ELM DEPOT SOUTH}. Nor is {@code J. Smith} nearer to John than to Jane.
     */
    private static String shape(Alignment alignment) {
        boolean wholeQuery = true;
        for (int i = 0; i < alignment.query.size(); i++) {
            wholeQuery &= alignment.query.isLinked(i);
        }
        StringBuilder shape = new StringBuilder();
        for (int i = 0; i < alignment.value.size(); i++) {
            Word word = alignment.value.phrase.word(i);
            Link link = alignment.value.link(i);
            if (link == null && (wholeQuery || word.isLabel())) {
                shape.append(alignment.value.phrase.topics[i] == Lexicon.Topic.LEGAL_FORM ? "." : "?");
            } else if (link != null
                    && link.kind() == Link.Kind.SHORTENED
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
