package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Lexicon.Topic;
import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.util.List;
import java.util.Optional;

/**
 * What the ranker knows about words, for a caller that compares millions of texts and can't afford to rank each. Safe
 * for many threads.
 */
public final class PlainText {
    /** Past this many words a text describes a thing rather than names it, and two descriptions always differ. */
    private static final int LONGEST_NAME = 12;

    private final Thesaurus synonyms;
    private final List<List<Word>> firstOfEachGroup;

    public PlainText(List<List<String>> synonyms) {
        this.synonyms = Thesaurus.of(synonyms);
        this.firstOfEachGroup = synonyms.stream()
                .map(group -> Tokenizer.words(group.getFirst()))
                .toList();
    }

    /**
     * A text's words between single spaces, without case, accents or punctuation, and with the first of each group of
     * synonyms for the others. A code such as {@code KX-4410} is one word.
     */
    public String of(String text) {
        List<Word> words = Lexicon.withBriefLegalForms(withFirstSynonyms(Tokenizer.words(text)));
        StringBuilder plain = new StringBuilder(text.length());
        for (int from = 0, to; from < words.size(); from = to) {
            boolean digits = false;
            for (to = from;
                    to < words.size()
                            && words.get(to).chunk() == words.get(from).chunk();
                    to++) {
                digits |= words.get(to).isDigits();
            }
            for (int i = from; i < to; i++) {
                Word word = words.get(i);
                plain.append(plain.isEmpty() || (digits && i > from) ? "" : " ");
                plain.append(to - from == 1 && word.isNumber() ? word.key() : word.text());
            }
        }
        return plain.toString();
    }

    private List<Word> withFirstSynonyms(List<Word> words) {
        List<Word> result = words;
        int untouched = words.size();
        for (Alternative other : firstOfEachGroup.isEmpty()
                ? List.<Alternative>of()
                : synonyms.alternatives(words).reversed()) {
            if (other.to() <= untouched && firstOfEachGroup.contains(other.words())) {
                result = other.putInto(result);
                untouched = other.from();
            }
        }
        return result;
    }

    /** Whether two plain words are listed as one, as a word is with its abbreviation and a name with its short form. */
    public static boolean areListedAsOne(String word, String other) {
        return Lexicon.areListedAsOne(word, other);
    }

    /** Whether a plain word is one that people add or leave out freely, such as "the", "Ltd" or "Mr". */
    public static boolean isIdle(String word) {
        Topic topic = Lexicon.topicOf(word);
        return topic == Topic.FILLER || topic == Topic.LEGAL_FORM || topic == Topic.TITLE;
    }

    public static boolean isGivenName(String word) {
        return Vocabulary.find(word).isGivenName();
    }

    /** Whether one is only a man's name and the other only a woman's. */
    public static boolean differInGender(String word, String other) {
        return Vocabulary.find(word).differsInGenderFrom(Vocabulary.find(other));
    }

    /** Whether two texts are one telephone number, however each is written. */
    public static boolean areOnePhone(String text, String other) {
        return Contact.Phone.of(text).compare(Contact.Phone.of(other)) == Contact.Agreement.SAME;
    }

    /** How many letters must be added, dropped, changed or swapped to make one text the other, up to {@code most + 1}. */
    public static int edits(String text, String other, int most) {
        return EditDistance.within(text, 0, other, 0, most);
    }

    /** The length of the longest sequence of letters that both texts have in order, in the first 64 of {@code text}. */
    public static int commonLetters(String text, String other) {
        return EditDistance.commonSubsequence(text, other);
    }

    /**
     * Describes the gravest {@link Conflict} between two names, if they have one.
     *
     * @param strictly whether one ordinary word in the place of another counts, and a marker that only one of them has
     */
    public static Optional<String> conflict(String typed, String stored, boolean strictly) {
        List<Word> words = Tokenizer.words(typed);
        List<Word> others = Tokenizer.words(stored);
        if (words.isEmpty() || others.isEmpty() || Math.min(words.size(), others.size()) > LONGEST_NAME) {
            return Optional.empty();
        }
        // An alignment takes its longest links first, and may pair repeated words crosswise even in equal texts.
        if (Tokenizer.equalButForCase(typed, stored)) {
            return Optional.empty();
        }
        Alignment alignment = new Alignment(Wording.of(words), new Phrase(others));
        return Conflicts.in(alignment).stream()
                .filter(conflict -> switch (conflict.kind()) {
                    case ORDER -> false;
                    case WORD -> strictly && !conflict.isOneSided();
                    default -> strictly || !conflict.isOneSided();
                })
                .findFirst()
                .or(() -> strictly ? Scripts.otherDenseWord(typed, stored, alignment) : Optional.empty())
                .map(Conflict::describe);
    }
}
