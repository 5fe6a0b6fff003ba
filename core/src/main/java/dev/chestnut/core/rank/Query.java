package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Thesaurus.Alternative;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A text to look for in one table, as made by {@link ValueMatcher#query}. Safe for many threads. */
public final class Query {
    private static final int MAX_REWORDINGS = 16;

    final Table table;
    final @Nullable Meaning meaning;
    final Wording asTyped;

    /** With synonyms in the place of its words. */
    final List<Wording> reworded;

    /** In Latin letters, if it has ideographs. */
    final @Nullable Wording romanised;

    /** What the schema's synonyms may put in the place of its words. */
    final List<Alternative> synonyms;

    private final String text;
    private final List<String> terms;

    Query(Table table, String text, Thesaurus thesaurus, @Nullable Meaning meaning) {
        this.table = table;
        this.text = text;
        this.meaning = meaning;
        asTyped = Wording.of(Tokenizer.words(text));
        synonyms = thesaurus.alternatives(asTyped.phrase().words);
        reworded = reword(asTyped.phrase().words, synonyms);
        romanised = Phrase.hasIdeographs(asTyped.phrase().words) ? Wording.of(Tokenizer.romanised(text)) : null;
        Set<String> all = new LinkedHashSet<>();
        wordings().forEach(wording -> all.addAll(Terms.toFind(wording)));
        terms = List.copyOf(all);
    }

    public String text() {
        return text;
    }

    /** The more of these a value's {@link Terms} hold, the likelier it fits. */
    public List<String> terms() {
        return terms;
    }

    /** Its words in order, without case or accents, and without such words as {@code the} unless it has no others. */
    public List<String> words() {
        return telling().mapToObj(i -> asTyped.phrase().word(i).text()).toList();
    }

    /** The positions of {@link #words} among all of its words. */
    IntStream telling() {
        Phrase phrase = asTyped.phrase();
        boolean onlyFillers = IntStream.range(0, phrase.size()).allMatch(phrase::isFiller);
        return IntStream.range(0, phrase.size()).filter(i -> onlyFillers || !phrase.isFiller(i));
    }

    List<Wording> wordings() {
        List<Wording> wordings = new ArrayList<>(List.of(asTyped));
        wordings.addAll(reworded);
        if (romanised != null) {
            wordings.add(romanised);
        }
        return wordings;
    }

    /** Every choice of synonyms, those that replace fewer words first. */
    private static List<Wording> reword(List<Word> words, List<Alternative> alternatives) {
        record Choice(List<Word> words, int untouched) {}
        List<Choice> choices = new ArrayList<>(List.of(new Choice(words, words.size())));
        for (int i = 0; i < choices.size(); i++) {
            Choice choice = choices.get(i);
            // Replacing from right to left keeps the positions of the alternatives still to come.
            for (Alternative other : alternatives) {
                if (other.to() <= choice.untouched() && choices.size() <= MAX_REWORDINGS) {
                    choices.add(new Choice(other.putInto(choice.words()), other.from()));
                }
            }
        }
        return choices.stream()
                .skip(1)
                .map(choice -> Wording.of(choice.words()))
                .toList();
    }
}
