package dev.chestnut.core.rank;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** All that was measured about a query and a list of texts. A {@link Ranker} weighs it, and training learns from it. */
public final class Evidence {
    private static final int SIGNALS = Signal.values().length;

    /** How nearly a text is the query itself. */
    enum Sameness {
        EXACT,
        BUT_FOR_CASE,
        BUT_FOR_MARKS,
        DIFFERENT
    }

    /** One text measured against one wording of the query. */
    record Reading(int text, float[] signals) {}

    final List<Reading> asTyped;
    final List<Reading> reworded = new ArrayList<>();
    final Sameness[] sameness;

    /** For each text, the first in the list that the query gives no way to tell from it. */
    final int[] twin;

    /** @param cosines one for each text, not a number where there is none */
    Evidence(Query query, List<String> texts, float[] cosines) {
        List<Phrase> phrases = new ArrayList<>(texts.size());
        for (String text : texts) {
            phrases.add(phraseFor(query, text));
        }
        List<Alignment> alignments = align(query.asTyped, phrases);
        asTyped = read(query.asTyped, alignments, phrase -> true);
        for (Wording wording : query.reworded) {
            reworded.addAll(read(wording, align(wording, phrases), phrase -> true));
        }
        if (query.romanised != null) {
            Predicate<Phrase> latin = phrase -> !Phrase.hasIdeographs(phrase.words);
            reworded.addAll(read(query.romanised, align(query.romanised, phrases), latin));
        }
        sameness = new Sameness[texts.size()];
        twin = new int[texts.size()];
        Map<String, Integer> shapes = new HashMap<>();
        for (int i = 0; i < texts.size(); i++) {
            Signal.COSINE.set(signals(i), cosines[i]);
            sameness[i] = sameness(query, texts.get(i), phrases.get(i));
            Integer first = shapes.putIfAbsent(shape(alignments.get(i)), i);
            twin[i] = first == null ? i : first;
        }
    }

    public int size() {
        return asTyped.size();
    }

    /** One text's signals, in the order of {@link Signal}. Not a copy. */
    public float[] signals(int text) {
        return asTyped.get(text).signals();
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

    private static List<Reading> read(Wording wording, List<Alignment> alignments, Predicate<Phrase> wanted) {
        Commonness commonness = new Commonness(wording.phrase(), alignments);
        float[] queryWeights = commonness.queryWeights();
        List<Reading> readings = new ArrayList<>(alignments.size());
        for (int i = 0; i < alignments.size(); i++) {
            Alignment alignment = alignments.get(i);
            Phrase value = alignment.value.phrase;
            if (wanted.test(value)) {
                float[] signals = new float[SIGNALS];
                Signal.COSINE.set(signals, Float.NaN);
                Signal.RARE_TRIGRAMS_OF_QUERY.set(signals, commonness.rareTrigramsIn(value));
                LetterSignals.measure(wording.phrase(), value, signals);
                WordSignals.measure(alignment, commonness, queryWeights, signals);
                NumberSignals.measure(alignment, signals);
                readings.add(new Reading(i, signals));
            }
        }
        return readings;
    }

    static Sameness sameness(Query query, String text, Phrase phrase) {
        if (text.equals(query.text())) {
            return Sameness.EXACT;
        }
        Phrase typed = query.asTyped.phrase();
        if (typed.compact.regionMatches(0, phrase.compact, 0, typed.compact.length())
                && Tokenizer.equalButForCase(text, query.text())) {
            return Sameness.BUT_FOR_CASE;
        }
        boolean sameWords = typed.size() == phrase.size() && typed.size() > 0 && typed.size() < Wording.MAX_WORDS;
        for (int i = 0; sameWords && i < typed.size(); i++) {
            sameWords = typed.word(i).text().equals(phrase.word(i).text());
        }
        return sameWords ? Sameness.BUT_FOR_MARKS : Sameness.DIFFERENT;
    }

    /**
     * A value with the words that the query says nothing about blanked out. Such numbers are always blanked, and other
     * words only if the value has the whole query: {@code Elm Depot} is no nearer to {@code ELM DEPOT NORTH} than to
     * {@code ELM DEPOT SOUTH}.
     */
    private static String shape(Alignment alignment) {
        boolean wholeQuery = true;
        for (int i = 0; i < alignment.query.size(); i++) {
            wholeQuery &= alignment.query.isLinked(i);
        }
        StringBuilder shape = new StringBuilder();
        for (int i = 0; i < alignment.value.size(); i++) {
            Word word = alignment.value.phrase.word(i);
            boolean blank = !alignment.value.isLinked(i) && (wholeQuery || word.isLabel());
            shape.append(blank ? "?" : word.text()).append(' ');
        }
        return shape.toString();
    }
}
