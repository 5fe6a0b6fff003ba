package dev.chestnut.core.rank;

import com.google.common.base.Suppliers;
import dev.chestnut.core.rank.Thesaurus.Alternative;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A text to look for in one table, as made by {@link ValueMatcher#query}. Safe for many threads. */
public final class QueryText {
    private static final int MAX_REWORDINGS = 16;

    /** Once in a million words. */
    private static final float EVERYDAY_FREQUENCY = 3;

    final Table table;
    final @Nullable Meaning meaning;
    final Wording asTyped;

    /** With synonyms in the place of its words. */
    final List<Wording> reworded;

    /** In Latin letters, if it has ideographs. */
    final @Nullable Wording romanised;

    /** What the schema's synonyms may put in the place of its words. */
    final List<Alternative> synonyms;

    /** Its words, before any legal form is shortened. */
    final List<Word> written;

    final @Nullable Contact contact;

    /** One for each way that it may be stored. */
    final List<Lookup> lookups = new ArrayList<>();

    final Supplier<Coverage> coverage = Suppliers.memoize(() -> new Coverage(this));

    private final String text;
    private final List<String> terms;

    /**
     * @param terms find the values that share words or trigrams with it
     * @param keys find those that it may mean though it shares few
     */
    record Lookup(List<String> terms, List<String> keys) {}

    QueryText(Table table, String text, Thesaurus thesaurus, @Nullable Meaning meaning) {
        this.table = table;
        this.text = text;
        this.meaning = meaning;
        written = Tokenizer.words(text);
        contact = Contact.in(text);
        asTyped = Wording.of(written);
        synonyms = thesaurus.alternatives(asTyped.phrase().words);
        reworded = reword(asTyped.phrase().words, synonyms);
        romanised = Phrase.hasIdeographs(asTyped.phrase().words) ? Wording.of(Tokenizer.romanised(text)) : null;
        for (Wording wording : wordings()) {
            Set<String> found = new LinkedHashSet<>(Terms.toFind(wording));
            List<Word> indexed = wording.equals(asTyped) ? Tokenizer.indexed(text) : wording.phrase().words;
            if (!indexed.equals(wording.phrase().words)) {
                found.addAll(Terms.ofWords(indexed));
            }
            lookups.add(new Lookup(List.copyOf(found), Terms.keysToFind(wording)));
        }
        if (contact != null) {
            for (String spelling : new LinkedHashSet<>(contact.spellings())) {
                lookups.add(new Lookup(List.of(), Terms.ofWords(Tokenizer.indexed(spelling))));
            }
        }
        terms = lookups.stream()
                .flatMap(lookup -> (lookup.terms().isEmpty() ? lookup.keys() : lookup.terms()).stream())
                .distinct()
                .toList();
    }

    public String text() {
        return text;
    }

    /** The more of these a value's {@link Terms} hold, the likelier it fits. */
    public List<String> terms() {
        return terms;
    }

    /** The words that a text must have to have them all: in order, without case or accents, and without such as "the". */
    public List<String> words() {
        return coverage.get().words();
    }

    /** Whether it has only common words. It may then name a kind of thing, which values may give in other words. */
    public boolean isEveryday() {
        return written.stream().allMatch(word -> Vocabulary.find(word.text()).frequency() >= EVERYDAY_FREQUENCY);
    }

    boolean isOnlyAContact() {
        return contact != null && contact.isAllOf(text);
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
