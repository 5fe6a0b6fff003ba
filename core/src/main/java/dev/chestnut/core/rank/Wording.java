package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * One way to put a query, with what the lexicon makes of its words.
 *
 * @param known other spellings of its words
 * @param guessed other spellings of words that it may have misspelled
 */
record Wording(Phrase phrase, List<Alternative> known, List<Alternative> guessed) {
    /** A query's further words are not read. With a value's limit, this bounds the work on one pair. */
    static final int MAX_WORDS = 48;

    static Wording of(List<Word> allWords) {
        List<Word> words = allWords.subList(0, Math.min(allWords.size(), MAX_WORDS));
        List<Alternative> guessed = new ArrayList<>();
        for (int i = 0; i < words.size(); i++) {
            for (Word meant : Lexicon.longFormsLike(words.get(i))) {
                for (Alternative other : Lexicon.ABBREVIATIONS.alternatives(List.of(meant))) {
                    guessed.add(new Alternative(i, i + 1, other.words()));
                }
            }
        }
        return new Wording(new Phrase(words), Lexicon.ABBREVIATIONS.alternatives(words), guessed);
    }

    Wording knowing(List<Alternative> more) {
        return new Wording(phrase, Stream.concat(known.stream(), more.stream()).toList(), guessed);
    }
}
