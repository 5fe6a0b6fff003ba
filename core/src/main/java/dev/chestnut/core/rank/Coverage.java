package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Lexicon.Topic;
import dev.chestnut.core.rank.Thesaurus.Alternative;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Says which of a query's words a text has, as a person counting would: allowing typos and short forms, but not other
 * words that look alike. Unlike a score, this depends on no other value. Safe for many threads.
 */
final class Coverage {
    private static final float SURE_SLIP = 0.7f;
    private static final float SURE_SHORTENING = 0.65f;

    /** Frequencies, on the Zipf scale. */
    private static final float KNOWN = 2.5f;

    private static final float FAMILIAR = 3.5f;

    private static final float COMMON = 4;
    private static final int MOST_REMEMBERED = 200_000;

    private final QueryText query;
    private final Wording wording;
    private final Phrase typed;

    /** The positions of the words that a text must have. */
    private final int[] required;

    /** For each word of the values seen, a bit for each of the query's words that it may help to cover. */
    private final Map<String, Long> reaches = new ConcurrentHashMap<>();

    Coverage(QueryText query) {
        this.query = query;
        wording = query.asTyped.knowing(query.synonyms);
        typed = wording.phrase();
        int[] telling =
                IntStream.range(0, typed.size()).filter(this::isRequired).toArray();
        required =
                telling.length > 0 ? telling : IntStream.range(0, typed.size()).toArray();
    }

    List<String> words() {
        return IntStream.of(required).mapToObj(i -> typed.word(i).text()).toList();
    }

    /** For each of the {@link #words}, how surely a text has it: from 0 for not to 1. */
    double[] of(String text) {
        Candidate value = Candidate.of(query, text);
        if (value.contacts() != null && query.isOnlyAContact()) {
            boolean same = value.contacts() != Contact.Agreement.DIFFERENT;
            return IntStream.of(required).mapToDouble(i -> same ? 1 : 0).toArray();
        }
        Alignment alignment = new Alignment(wording, value.phrase());
        return IntStream.of(required)
                .mapToObj(alignment.query::link)
                .mapToDouble(link -> link != null && counts(link, value.phrase()) && !isNegated(link, alignment)
                        ? link.strength()
                        : 0)
                .toArray();
    }

    List<String> lackedBy(String text) {
        Alignment alignment = new Alignment(wording, Candidate.of(query, text).phrase());
        return IntStream.of(required)
                .filter(i -> alignment.query.isMissing(i) && typed.topics[i] != Topic.KIND)
                .mapToObj(i -> typed.word(i).text())
                .toList();
    }

    boolean isWhole(String text) {
        if (query.contact == null && !mayBeWhole(text)) {
            return false;
        }
        for (double strength : of(text)) {
            if (strength == 0) {
                return false;
            }
        }
        return true;
    }

    private boolean isRequired(int i) {
        Word word = typed.word(i);
        return switch (typed.topics[i]) {
            case FILLER, DESIGNATOR -> false;
            case PREMISES -> word.isLabel();
            // The shortest are also states and ordinary words, as in "Reno NV" and "Day Spa".
            case LEGAL_FORM ->
                word.length() <= 3
                        && !Lexicon.isShortForm(word)
                        && typed.entry(i).isInDictionary();
            default -> true;
        };
    }

    private boolean counts(WordLink link, Phrase value) {
        int i = link.queryFrom();
        int j = link.valueFrom();
        boolean typedIsShorter =
                link.isOneToOne() ? typed.word(i).length() < value.word(j).length() : link.queryTo() - i == 1;
        Phrase shorter = typedIsShorter ? typed : value;
        int at = typedIsShorter ? i : j;
        boolean wordOfItsOwn = (shorter.entry(at).isInDictionary()
                        || (typedIsShorter
                                && shorter.word(at).length() == 3
                                && link.kind() == WordLink.Kind.SHORTENED
                                && hasVowel(shorter.word(at))))
                && shorter.entry(at).frequency() >= (typedIsShorter ? KNOWN : FAMILIAR)
                && (shorter.word(at).length() < 4 || !Lexicon.isShortForm(shorter.word(at)));
        return switch (link.kind()) {
            case SAME, FORM, KNOWN, JOINED -> !namesAStreet(typed, i) || namesAStreet(value, j) || value.size() == 1;
            case SLIP_IN_FULL_FORM -> true;
            case SLIP -> link.strength() >= SURE_SLIP && !(link.isOneToOne() && isAnotherWord(i, value, j));
            case INITIALS -> shorter.word(at).length() > 2 && !wordOfItsOwn;
            // Tables shorten common words by much, and rare ones by little.
            case SHORTENED ->
                link.strength() >= SURE_SHORTENING
                        && !wordOfItsOwn
                        && !(typedIsShorter
                                && hasVowel(typed.word(i))
                                && typed.word(i).length() == 3
                                && !value.word(j)
                                        .text()
                                        .startsWith(typed.word(i).text()))
                        && (typedIsShorter
                                || typed.entry(i).frequency() >= COMMON
                                || 2 * value.word(j).length() > typed.word(i).length());
            case STEM, PART, LOOKALIKE -> false;
        };
    }

    /**
     * A word that was typed right is not found in another of the dictionary, nor in a short one two slips away. A short
     * misspelling is near to many words, and is found only in the likeliest.
     */
    private boolean isAnotherWord(int i, Phrase value, int j) {
        String word = typed.word(i).text();
        if (value.entry(j).isKnown()
                && word.length() <= 6
                && wording.correctionsOf(i).logOddsOf(value.word(j).text(), value.entry(j)) < -1) {
            return true;
        }
        return typed.entry(i).isInDictionary()
                && typed.entry(i).frequency() >= FAMILIAR
                && ((value.entry(j).isInDictionary() && value.entry(j).frequency() >= FAMILIAR)
                        || (word.length() <= 5
                                && EditDistance.slips(word, value.word(j).text()) >= 1));
    }

    private static boolean hasVowel(Word word) {
        return word.text().chars().skip(1).anyMatch(letter -> EditDistance.isVowel((char) letter));
    }

    /** "Non-Alcoholic" hasn't the word "alcoholic". */
    private static boolean isNegated(WordLink link, Alignment alignment) {
        int before = link.valueFrom() - 1;
        return before >= 0
                && alignment.value.phrase.topics[before] == Topic.NEGATION
                && !alignment.value.isLinked(before);
    }

    /** The 3 of "3rd Street" is not that of "Market Street #3". */
    private static boolean namesAStreet(Phrase phrase, int i) {
        return phrase.word(i).isNumber() && i + 1 < phrase.size() && phrase.topics[i + 1] == Topic.STREET_TYPE;
    }

    /** Spares nearly all of a table's values their alignment, since its words repeat far more than they do. */
    private boolean mayBeWhole(String text) {
        List<Word> words = Tokenizer.words(text);
        if (Phrase.hasIdeographs(words)) {
            return true;
        }
        if (reaches.size() > MOST_REMEMBERED) {
            reaches.clear();
        }
        long reached = 0;
        for (Word word : words) {
            Long reach = reaches.get(word.text());
            reached |= reach != null ? reach : reaches.computeIfAbsent(word.text(), unseen -> reachOf(word));
        }
        for (int i : required) {
            if ((reached & 1L << i) == 0 && !mayBeInitialsOf(typed.word(i).text(), words)) {
                return false;
            }
        }
        return true;
    }

    private long reachOf(Word word) {
        String stored = word.text();
        long reach = 0;
        for (Alternative other : Stream.concat(wording.known().stream(), wording.guessed().stream())
                .toList()) {
            reach |= other.words().getFirst().key().equals(word.key()) ? (1L << other.to()) - (1L << other.from()) : 0;
        }
        Phrase alone = new Phrase(List.of(word));
        for (int i = 0; i < typed.size(); i++) {
            String text = typed.word(i).text();
            // It may start a run of words that are spaced otherwise, be their initials, or be an amount in another
            // unit.
            boolean startsARun = stored.startsWith(text)
                    || text.startsWith(stored)
                    || (stored.charAt(0) == text.charAt(0)
                            && stored.length() <= Alignment.MAX_INITIALS
                            && i + 1 < typed.size()
                            && mayBeInitialsOf(stored, typed.words))
                    || (word.isDigits() && i + 1 < typed.size() && typed.topics[i + 1] == Topic.UNIT);
            if (startsARun) {
                reach |= -1L << i;
            } else if (WordLink.between(typed, i, alone, 0) != null
                    || (word.isDigits() && typed.topics[i] == Topic.MONTH)) {
                reach |= 1L << i;
            }
        }
        return reach;
    }

    private static boolean mayBeInitialsOf(String initials, List<Word> words) {
        int found = 0;
        for (int i = 0; i < words.size() && found < initials.length(); i++) {
            found += words.get(i).text().charAt(0) == initials.charAt(found) ? 1 : 0;
        }
        return found == initials.length();
    }
}
