package dev.chestnut.core.rank;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Groups of phrases that mean the same. A phrase may be in several: {@code st} is a street and a saint. */
final class Thesaurus {
    /** Another way to write the words of a text from {@code from} up to {@code to}. */
    record Alternative(int from, int to, List<Word> words) {
        List<Word> putInto(List<Word> text) {
            Word first = text.get(from);
            List<Word> result = new ArrayList<>(text.subList(0, from));
            for (Word word : words) {
                // Negative chunks can't run into those of the words around them.
                int chunk = -1 - word.chunk() - from * Tokenizer.MAX_WORDS;
                result.add(Word.of(word.text(), word.kind(), chunk, first.clause(), first.aside()));
            }
            result.addAll(text.subList(to, text.size()));
            return result;
        }
    }

    private record Entry(List<Word> phrase, List<List<Word>> group) {}

    private final Map<String, List<Entry>> byFirstWord = new HashMap<>();

    static Thesaurus of(List<List<String>> groups) {
        Thesaurus thesaurus = new Thesaurus();
        for (List<String> group : groups) {
            thesaurus.add(group.stream()
                    .map(Tokenizer::words)
                    .filter(words -> !words.isEmpty())
                    .toList());
        }
        return thesaurus;
    }

    void add(List<List<Word>> group) {
        for (List<Word> phrase : group) {
            byFirstWord
                    .computeIfAbsent(phrase.getFirst().key(), key -> new ArrayList<>())
                    .add(new Entry(phrase, group));
        }
    }

    /** Every alternative to a stretch of the words, in the order that the stretches start. */
    List<Alternative> alternatives(List<Word> words) {
        List<Alternative> alternatives = new ArrayList<>();
        for (int from = 0; from < words.size(); from++) {
            for (Entry entry : byFirstWord.getOrDefault(words.get(from).key(), List.of())) {
                if (standsAt(entry.phrase(), words, from)) {
                    for (List<Word> other : entry.group()) {
                        if (!other.equals(entry.phrase())) {
                            alternatives.add(
                                    new Alternative(from, from + entry.phrase().size(), other));
                        }
                    }
                }
            }
        }
        return alternatives;
    }

    static boolean standsAt(List<Word> phrase, List<Word> words, int from) {
        if (from + phrase.size() > words.size()) {
            return false;
        }
        for (int i = 0; i < phrase.size(); i++) {
            if (!phrase.get(i).key().equals(words.get(from + i).key())) {
                return false;
            }
        }
        return true;
    }
}
