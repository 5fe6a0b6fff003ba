package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * One way to put a query, with what the lexicon makes of its words.
 *
 * @param known other spellings of its words
 * @param guessed other spellings of words that it may have misspelled
 * @param corrections by position, those that have been needed so far, since each takes hundreds of lookups
 */
record Wording(
        Phrase phrase, List<Alternative> known, List<Alternative> guessed, Map<Integer, Corrections> corrections) {
    /** A query's further words are not read. With a value's limit, this bounds the work on one pair. */
    static final int MAX_WORDS = 48;

    static Wording of(List<Word> allWords) {
        Phrase phrase = new Phrase(allWords.subList(0, Math.min(allWords.size(), MAX_WORDS)));
        List<Alternative> guessed = new ArrayList<>();
        for (int i = 0; i < phrase.size(); i++) {
            for (Word meant : Lexicon.longFormsLike(phrase.word(i))) {
                for (Alternative other : Lexicon.ABBREVIATIONS.alternatives(List.of(meant))) {
                    guessed.add(new Alternative(i, i + 1, other.words()));
                }
            }
        }
        return new Wording(
                phrase, Lexicon.ABBREVIATIONS.alternatives(phrase.words), guessed, new ConcurrentHashMap<>());
    }

    Wording knowing(List<Alternative> more) {
        return new Wording(phrase, Stream.concat(known.stream(), more.stream()).toList(), guessed, corrections);
    }

    Corrections correctionsOf(int word) {
        return corrections.computeIfAbsent(
                word, at -> new Corrections(phrase.word(at).text()));
    }
}
