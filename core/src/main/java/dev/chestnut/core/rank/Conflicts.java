package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Alignment.Side;
import dev.chestnut.core.rank.Conflict.Kind;
import dev.chestnut.core.rank.Lexicon.Topic;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the {@link Conflict}s in an alignment. These are rules and not learned, since trees that have seen nine words
 * agree are slow to believe the tenth.
 */
final class Conflicts {
    /** Where two texts share a code of this length and differ in several words, those words only describe the thing. */
    private static final int NAMING_CODE = 5;

    private static final int SHORT_NAME = 4;
    private static final Set<String> FOR = Set.of("for", "fur", "pour", "para", "voor");

    private final Alignment alignment;
    private final Side query;
    private final Side value;
    private final boolean shareACode;
    private final List<Conflict> found = new ArrayList<>(2);

    private Conflicts(Alignment alignment) {
        this.alignment = alignment;
        query = alignment.query;
        value = alignment.value;
        shareACode = query.tellingLeftovers() + value.tellingLeftovers() > 2 && namedByACode();
    }

    /** The gravest first. Texts that have no word in common are merely unrelated, and have none. */
    static List<Conflict> in(Alignment alignment) {
        if (alignment.links.isEmpty()) {
            return List.of();
        }
        Conflicts conflicts = new Conflicts(alignment);
        conflicts.inLinks();
        conflicts.betweenLeftovers();
        if (conflicts.found.isEmpty() && !conflicts.shareACode) {
            conflicts.onOneSide(alignment.query);
            conflicts.onOneSide(alignment.value);
        }
        if (conflicts.found.isEmpty()) {
            conflicts.inAddedWords(alignment.query, alignment.value);
            conflicts.inAddedWords(alignment.value, alignment.query);
        }
        conflicts.found.sort(Comparator.comparing(Conflict::kind));
        return conflicts.found;
    }

    private void inLinks() {
        WordLink lastNumber = null;
        for (WordLink link : alignment.links) {
            int i = link.queryFrom();
            int j = link.valueFrom();
            if (link.kind() == WordLink.Kind.LOOKALIKE && !shareACode) {
                add(kindOfLookalikes(i, j), i, j);
            } else if (query.phrase.word(i).isDigits() && value.phrase.word(j).isDigits()) {
                if (lastNumber != null && areSwapped(lastNumber, link)) {
                    add(Kind.NUMBER, lastNumber.queryFrom(), j);
                }
                lastNumber = link;
            }
        }
        if (isTurnedRound()) {
            found.add(new Conflict(
                    Kind.ORDER,
                    query.phrase.word(0).text() + " " + query.phrase.word(1).text(),
                    value.phrase.word(0).text() + " " + value.phrase.word(1).text()));
        }
        int typed = destination(query.phrase);
        int stored = destination(value.phrase);
        for (WordLink link : typed < 0 || stored < 0 ? List.<WordLink>of() : alignment.links) {
            if (link.queryFrom() >= typed && link.valueTo() < stored && value.isLinked(stored)) {
                add(Kind.DIRECTION, link.queryFrom(), stored);
                break;
            }
        }
    }

    /** "Chocolate Milk" is not "Milk Chocolate", though "Marsh, Edda" is "Edda Marsh". */
    private boolean isTurnedRound() {
        return alignment.links.size() == 2
                && alignment.links.getFirst().valueFrom() == 1
                && isTwoPlainWords(query.phrase)
                && isTwoPlainWords(value.phrase);
    }

    private static boolean isTwoPlainWords(Phrase phrase) {
        return phrase.size() == 2
                && phrase.word(1).clause() == 0
                && IntStream.of(0, 1)
                        .allMatch(i -> (phrase.topics[i] == Topic.OTHER || phrase.topics[i] == Topic.COMMON)
                                && phrase.entry(i).isInDictionary()
                                && !phrase.entry(i).isGivenName());
    }

    private Kind kindOfLookalikes(int i, int j) {
        if (SimilarWords.areOpposites(query.phrase, i, value.phrase, j)) {
            return Kind.OPPOSITE;
        }
        if (query.phrase.topics[i] == Topic.UNIT || value.phrase.topics[j] == Topic.UNIT) {
            return Kind.UNIT;
        }
        int length = query.phrase.word(i).length();
        boolean word = query.phrase.entry(i).isInDictionary()
                || (length == 4 && query.phrase.entry(i).isKnown());
        return word || length > 4 ? Kind.WORD : Kind.LETTER;
    }

    /** {@code 20 x 30} and {@code 30 x 20}. */
    private boolean areSwapped(WordLink first, WordLink second) {
        int apart = second.queryFrom() - first.queryFrom();
        boolean eachInTheOthersPlace = first.valueFrom() > second.valueFrom()
                && alignment.followOneLink(first.queryFrom(), second.valueFrom())
                && alignment.followOneLink(second.queryFrom(), first.valueFrom());
        if (eachInTheOthersPlace
                && !query.phrase
                        .word(first.queryFrom())
                        .key()
                        .equals(query.phrase.word(second.queryFrom()).key())) {
            return true;
        }
        return apart <= 2
                && first.valueFrom() - second.valueFrom() == apart
                && (apart == 1
                        || query.phrase
                                .word(first.queryTo())
                                .key()
                                .equals(value.phrase.word(second.valueTo()).key()))
                && !query.phrase
                        .word(first.queryFrom())
                        .key()
                        .equals(query.phrase.word(second.queryFrom()).key());
    }

    /** Where the word after {@code to} stands, as in "Leeds to York", or -1. */
    private static int destination(Phrase phrase) {
        for (int i = 1; i + 1 < phrase.size(); i++) {
            if (phrase.word(i).text().equals("to")) {
                return i + 1;
            }
        }
        return -1;
    }

    private void betweenLeftovers() {
        int[] typed = query.leftovers();
        int[] stored = value.leftovers();
        boolean[] taken = new boolean[value.size()];
        for (int i : typed) {
            for (int j : stored) {
                Kind kind = taken[j] ? null : between(i, j);
                if (kind != null) {
                    add(kind, i, j);
                    taken[j] = true;
                    break;
                }
            }
        }
    }

    /** The conflict between two words that have no link, if they have one. */
    private @Nullable Kind between(int i, int j) {
        Word typed = query.phrase.word(i);
        Word stored = value.phrase.word(j);
        Topic topic = query.phrase.topics[i];
        Topic other = value.phrase.topics[j];
        boolean samePlace = alignment.inSamePlace(i, j);
        if (typed.isNumber() && stored.isNumber()) {
            // Two long descriptions may each give a measure that the other lacks.
            boolean brief = query.tellingLeftovers() + value.tellingLeftovers() <= 6;
            return samePlace || (brief && !shareACode) ? Kind.NUMBER : null;
        }
        if ((topic == Topic.MONTH && stored.isDigits()) || (other == Topic.MONTH && typed.isDigits())) {
            return Kind.NUMBER;
        }
        if (topic == other && topic.exclusive) {
            return samePlace || !(shareACode || topic == Topic.UNIT) ? kindOf(topic) : null;
        }
        if (shareACode) {
            return null;
        }
        if (!samePlace && !(alignment.inSameGap(i, j) || isAllThatIsLeft(i, j))) {
            return null;
        }
        if (typed.isLabel() && stored.isLabel()) {
            return typed.isNumber() || stored.isNumber() ? Kind.NUMBER : Kind.LETTER;
        }
        if (topic == Topic.GENERATION || other == Topic.GENERATION) {
            return Kind.GENERATION;
        }
        if (samePlace
                && query.phrase.followsANumber(i)
                && value.phrase.followsANumber(j)
                && Math.max(typed.length(), stored.length()) <= 4
                && !query.phrase.isFiller(i)
                && !value.phrase.isFiller(j)) {
            return topic == Topic.UNIT || other == Topic.UNIT ? Kind.UNIT : Kind.LETTER;
        }
        // A remark in brackets or after a comma takes the place of no word of the name.
        boolean bothTell = topic.tells()
                && other.tells()
                && (typed.isNumber() == stored.isNumber() || samePlace)
                && (typed.clause() == 0) == (stored.clause() == 0);
        boolean shortLegalForm = samePlace
                && (topic == Topic.LEGAL_FORM
                        ? isTwoLetterCode(typed, stored, other)
                        : other == Topic.LEGAL_FORM && isTwoLetterCode(stored, typed, topic));
        return bothTell || shortLegalForm ? Kind.WORD : null;
    }

    /** {@code CO} is Colorado where the other text has {@code OR}. */
    private static boolean isTwoLetterCode(Word legalForm, Word other, Topic topic) {
        return legalForm.length() == 2 && other.length() == 2 && topic.tells();
    }

    /** Whether each text has just this one telling word over, so that they stand for each other in any word order. */
    private boolean isAllThatIsLeft(int i, int j) {
        return query.tellingLeftovers() == 1
                && value.tellingLeftovers() == 1
                && query.phrase.topics[i].tells()
                && value.phrase.topics[j].tells()
                && query.phrase.word(i).isNumber() == value.phrase.word(j).isNumber();
    }

    private static Kind kindOf(Topic topic) {
        return switch (topic) {
            case UNIT -> Kind.UNIT;
            case SIGN -> Kind.SIGN;
            case DIRECTION, SIDE -> Kind.DIRECTION;
            case GENERATION -> Kind.GENERATION;
            case TITLE -> Kind.TITLE;
            case NEGATION -> Kind.OPPOSITE;
            case COLOUR, SIZE, PERSON, VARIANT -> Kind.VARIANT;
            default -> Kind.WORD;
        };
    }

    /** A word that one text lacks is seldom a conflict, unless its whole purpose is to tell a thing from its kin. */
    private void onOneSide(Side side) {
        for (int i : side.leftovers()) {
            Kind kind = marker(side, i);
            if (kind != null) {
                add(kind, side, i);
            }
        }
    }

    /**
     * A short name with a word or two added is a sequel, a flavour or a branch as often as it is the same thing. Words
     * before it are rather a maker's or a given name, and those after an address or a legal form only place it.
     */
    private void inAddedWords(Side side, Side other) {
        if (other.tellingLeftovers() > 0
                || side.tellingLeftovers() > 2
                || alignment.links.size() > SHORT_NAME
                || namedByACode()) {
            return;
        }
        boolean withinName = false;
        for (int i = 0; i < side.size(); i++) {
            Word word = side.phrase.word(i);
            Topic topic = side.phrase.topics[i];
            if (side.isLinked(i)) {
                withinName = topic != Topic.STREET_TYPE && topic != Topic.LEGAL_FORM && (withinName || topic.tells());
            } else if (withinName
                    && word.clause() == 0
                    && !word.isLabel()
                    && !side.phrase.isInCode(i)
                    && isInformative(topic)
                    && side.isMissing(i)) {
                add(Kind.WORD, side, i);
                return;
            }
        }
    }

    private static boolean isInformative(Topic topic) {
        return topic.tells() && topic != Topic.KIND && topic != Topic.STREET_TYPE && topic != Topic.UNIT;
    }

    private boolean namedByACode() {
        return NumberSignals.longestSharedModelCode(query.phrase, value.phrase) >= NAMING_CODE;
    }

    private static @Nullable Kind marker(Side side, int i) {
        Word word = side.phrase.word(i);
        Topic topic = side.phrase.topics[i];
        boolean afterLink = i > 0 && side.isLinked(i - 1);
        boolean beforeLink = i + 1 < side.size() && side.isLinked(i + 1);
        if (i == 0 && word.text().equals("pos")) {
            // A card statement puts "POS", for the point of sale, before the shop.
            return null;
        }
        if (topic == Topic.SIGN || topic == Topic.GENERATION || topic == Topic.NEGATION) {
            boolean rank = topic == Topic.GENERATION && !afterLink;
            return afterLink || beforeLink ? (rank ? Kind.VARIANT : kindOf(topic)) : null;
        }
        // "Lid for Orbit Pan" is no pan.
        if (i > 0
                && beforeLink
                && FOR.contains(word.text())
                && IntStream.range(0, i).noneMatch(side::isLinked)) {
            return Kind.VARIANT;
        }
        if (word.length() == 1
                && word.isLetters()
                && i > 0
                && topic != Topic.FILLER
                && (isLinkedLetter(side, i - 1) || isLinkedLetter(side, i + 1))) {
            return Kind.LETTER;
        }
        // In a long description, such a word is only one of many that the other text lacks.
        if (side.tellingLeftovers() > 2) {
            return null;
        }
        if (topic == Topic.VARIANT || topic == Topic.DIRECTION || topic == Topic.SIDE || topic == Topic.PERSON) {
            return afterLink || beforeLink || topic == Topic.PERSON ? kindOf(topic) : null;
        }
        if (i == 0 && beforeLink && word.isNumber() && !word.aside() && side.phrase.topics[1] != Topic.UNIT) {
            return isSequelOrYear(word) ? Kind.NUMBER : null;
        }
        if (!afterLink
                || word.aside()
                || side.phrase.topics[i - 1] == Topic.STREET_TYPE
                || side.phrase.topics[i - 1] == Topic.PREMISES) {
            return null;
        }
        if (word.kind() == Word.Kind.SIGN
                && beforeLink
                && side.phrase.word(i - 1).isDigits()) {
            return Kind.UNIT;
        }
        boolean last = i + 1 == side.size()
                || beforeLink
                || !side.phrase.topics[i + 1].tells()
                || side.phrase.word(i + 1).clause() != word.clause();
        if (word.isNumber()) {
            boolean measure = i + 1 < side.size() && side.phrase.topics[i + 1] == Topic.UNIT;
            return last && !measure && isSequelOrYear(word) ? Kind.NUMBER : null;
        }
        boolean inCode = side.phrase.followsANumber(i)
                && (word.chunk() == side.phrase.word(i - 1).chunk() || (last && topic == Topic.OTHER));
        boolean lastLetter = word.isLabel() && i + 1 == side.size();
        return topic != Topic.UNIT && ((inCode && word.length() <= 3) || lastLetter) ? Kind.LETTER : null;
    }

    /** Whether a word is an initial or a numeral that both texts have: one more letter beside it makes another. */
    private static boolean isLinkedLetter(Side side, int i) {
        return i < side.size()
                && side.isLinked(i)
                && side.phrase.word(i).isLetters()
                && side.phrase.word(i).isLabel()
                && side.tellingLeftovers() <= 2;
    }

    /** A longer number, or one with a leading zero, is rather a branch's or a receipt's. */
    private static boolean isSequelOrYear(Word number) {
        String digits = number.key();
        return number.text().charAt(0) != '0'
                && (digits.length() <= 3
                        || (digits.length() == 4 && (digits.startsWith("19") || digits.startsWith("20"))));
    }

    private void add(Kind kind, Side side, int i) {
        String word = side.phrase.word(i).text();
        found.add(side.equals(query) ? new Conflict(kind, word, "") : new Conflict(kind, "", word));
    }

    private void add(Kind kind, int i, int j) {
        found.add(new Conflict(
                kind, query.phrase.word(i).text(), value.phrase.word(j).text()));
    }
}
