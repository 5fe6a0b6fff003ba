package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Thesaurus.Alternative;
import dev.chestnut.core.rank.WordLink.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Which words of a query stand for which words of a value. Each word has one link at most, the strongest first. */
final class Alignment {
    private static final int MAX_JOINED = 4;

    /** What a stored code loses for being the initials of only the end of a query, which some code nearly always is. */
    private static final float PARTLY = 0.3f;

    static final int MAX_INITIALS = 8;

    /** Stronger first, then longer, then the one whose words are at more nearly the same place. */
    private static final Comparator<WordLink> BEST_FIRST = (a, b) -> {
        int order = Float.compare(b.strength(), a.strength());
        if (order == 0) {
            order = Integer.compare(span(b), span(a));
        }
        return order != 0 ? order : Integer.compare(shift(a), shift(b));
    };

    final Side query;
    final Side value;

    /** In the order of the query's words. */
    final List<WordLink> links = new ArrayList<>();

    /** One of the two texts, and the link of each of its words. */
    static final class Side {
        final Phrase phrase;
        private final @Nullable WordLink[] links;

        private int @Nullable [] leftovers;

        private Side(Phrase phrase) {
            this.phrase = phrase;
            this.links = new WordLink[phrase.size()];
        }

        int size() {
            return links.length;
        }

        @Nullable
        WordLink link(int word) {
            return links[word];
        }

        boolean isLinked(int word) {
            return links[word] != null;
        }

        float strength(int word) {
            WordLink link = links[word];
            return link == null ? 0 : link.strength();
        }

        /** Whether a word has no link, and doesn't merely repeat one that has. */
        boolean isMissing(int word) {
            if (links[word] != null) {
                return false;
            }
            String key = phrase.word(word).key();
            for (int i = 0; i < links.length; i++) {
                if (links[i] != null && phrase.word(i).key().equals(key)) {
                    return phrase.word(word).isLabel() && phrase.word(word).length() < 3;
                }
            }
            return true;
        }

        /** The places of the words that are {@linkplain #isMissing missing}. */
        int[] leftovers() {
            if (leftovers == null) {
                int[] places = new int[size()];
                int count = 0;
                for (int i = 0; i < places.length; i++) {
                    if (isMissing(i)) {
                        places[count++] = i;
                    }
                }
                leftovers = Arrays.copyOf(places, count);
            }
            return leftovers;
        }

        /** How many of the leftovers help to say which thing is meant. */
        int tellingLeftovers() {
            int count = 0;
            for (int i : leftovers()) {
                count += phrase.topics[i].tells() ? 1 : 0;
            }
            return count;
        }

        /** The link of the nearest word that has one, looking a step at a time in one direction. */
        private @Nullable WordLink nearestLink(int word, int step) {
            for (int i = word + step; i >= 0 && i < size(); i += step) {
                if (links[i] != null && phrase.topics[i].tells()) {
                    return links[i];
                }
            }
            return null;
        }

        private boolean isFree(int from, int to) {
            for (int i = from; i < to; i++) {
                if (links[i] != null) {
                    return false;
                }
            }
            return true;
        }

        private void take(int from, int to, WordLink link) {
            for (int i = from; i < to; i++) {
                links[i] = link;
            }
        }
    }

    Alignment(Wording wording, Phrase stored) {
        query = new Side(wording.phrase());
        value = new Side(stored);
        List<WordLink> possible = new ArrayList<>();
        addAlternatives(wording.known(), Kind.KNOWN, 0.96f, possible);
        addAlternatives(wording.guessed(), Kind.SLIP_IN_FULL_FORM, 0.8f, possible);
        for (int i = 0; i < query.size(); i++) {
            for (int j = 0; j < value.size(); j++) {
                addLinksAt(i, j, possible);
            }
        }
        possible.sort(BEST_FIRST);
        for (WordLink link : possible) {
            if (query.isFree(link.queryFrom(), link.queryTo()) && value.isFree(link.valueFrom(), link.valueTo())) {
                links.add(take(link));
            }
        }
        links.sort((a, b) -> Integer.compare(a.queryFrom(), b.queryFrom()));
        uncrossRepeatedNumbers();
    }

    private WordLink take(WordLink link) {
        query.take(link.queryFrom(), link.queryTo(), link);
        value.take(link.valueFrom(), link.valueTo(), link);
        return link;
    }

    /**
     * Pairs the copies of a number in their order. Where one text has more words before them, the nearest place is
     * another copy's, and {@code 20 x 30 x 20} would seem to have its numbers swapped.
     */
    private void uncrossRepeatedNumbers() {
        for (int a = 0; a < links.size(); a++) {
            for (int b = a + 1; b < links.size(); b++) {
                WordLink first = links.get(a);
                WordLink second = links.get(b);
                if (first.valueFrom() > second.valueFrom() && linkOneNumber(first, second)) {
                    links.set(a, take(relinked(first, second)));
                    links.set(b, take(relinked(second, first)));
                }
            }
        }
    }

    /** Whether two links join the very same pair of numbers, so that they can trade places and stay as strong. */
    private boolean linkOneNumber(WordLink first, WordLink second) {
        Word typed = query.phrase.word(first.queryFrom());
        return typed.isDigits()
                && first.isOneToOne()
                && second.isOneToOne()
                && typed.text().equals(query.phrase.word(second.queryFrom()).text())
                && value.phrase
                        .word(first.valueFrom())
                        .text()
                        .equals(value.phrase.word(second.valueFrom()).text());
    }

    private static WordLink relinked(WordLink link, WordLink to) {
        return new WordLink(
                link.queryFrom(), link.queryTo(), to.valueFrom(), to.valueTo(), link.kind(), link.strength());
    }

    /**
     * The query as its letters compare fairly with the value's: with each known short or long form as the value has it,
     * and without the legal forms and the like that the value lacks.
     */
    Phrase queryToSpell() {
        if (isOnlyReordered()) {
            return valueToSpell();
        }
        List<Word> words = new ArrayList<>(query.size());
        boolean changed = false;
        for (int i = 0; i < query.size(); i++) {
            WordLink link = query.link(i);
            if (link != null
                    && (link.kind() == Kind.KNOWN
                            || link.kind() == Kind.SLIP_IN_FULL_FORM
                            || link.kind() == Kind.INITIALS
                            || (link.kind() == Kind.FORM && query.phrase.word(i).isNumber()))) {
                if (i == link.queryFrom()) {
                    words.addAll(value.phrase.words.subList(link.valueFrom(), link.valueTo()));
                }
                changed = true;
            } else if (isTrimming(query, i)) {
                changed = true;
            } else {
                words.add(query.phrase.word(i));
            }
        }
        return changed ? new Phrase(words) : query.phrase;
    }

    /** Whether both texts surely have the same words, in whatever order. */
    private boolean isOnlyReordered() {
        return links.size() > 1
                && query.tellingLeftovers() + value.tellingLeftovers() == 0
                && links.stream().allMatch(link -> link.kind() == Kind.SAME || link.kind() == Kind.KNOWN);
    }

    /** The value without the legal forms and the like that the query lacks. */
    Phrase valueToSpell() {
        List<Word> words = new ArrayList<>(value.size());
        for (int i = 0; i < value.size(); i++) {
            if (!isTrimming(value, i)) {
                words.add(value.phrase.word(i));
            }
        }
        return words.size() < value.size() ? new Phrase(words) : value.phrase;
    }

    /** Only where one text has all of the other's words, since a new phrase costs more than a poor fit is worth. */
    private boolean isTrimming(Side side, int word) {
        return !side.isLinked(word)
                && !side.phrase.topics[word].tells()
                && !links.isEmpty()
                && (query.tellingLeftovers() == 0 || value.tellingLeftovers() == 0);
    }

    /**
     * Whether two words without links stand in the same place: after linked words that belong together, before such
     * words, or both at the start.
     */
    boolean inSamePlace(int queryWord, int valueWord) {
        if (queryWord == 0 && valueWord == 0) {
            return true;
        }
        return areLinked(queryWord - 1, valueWord - 1) || areLinked(queryWord + 1, valueWord + 1);
    }

    /** Whether the words before these two are linked to each other. */
    boolean followOneLink(int queryWord, int valueWord) {
        return areLinked(queryWord - 1, valueWord - 1);
    }

    /** Whether two words without links lie between the same two links, or between the same link and an end. */
    boolean inSameGap(int queryWord, int valueWord) {
        return Objects.equals(query.nearestLink(queryWord, -1), value.nearestLink(valueWord, -1))
                && Objects.equals(query.nearestLink(queryWord, 1), value.nearestLink(valueWord, 1));
    }

    private boolean areLinked(int queryWord, int valueWord) {
        if (queryWord < 0 || queryWord >= query.size()) {
            return false;
        }
        WordLink link = query.link(queryWord);
        return link != null && link.valueFrom() <= valueWord && valueWord < link.valueTo();
    }

    private void addAlternatives(List<Alternative> alternatives, Kind kind, float strength, List<WordLink> possible) {
        for (Alternative other : alternatives) {
            for (int j = 0; j < value.size(); j++) {
                if (Thesaurus.standsAt(other.words(), value.phrase.words, j)) {
                    WordLink link = new WordLink(
                            other.from(), other.to(), j, j + other.words().size(), kind, strength);
                    // A phrase that is known whole beats links to some of its words.
                    possible.add(
                            span(link) > 2 && kind == Kind.KNOWN
                                    ? new WordLink(other.from(), other.to(), j, link.valueTo(), kind, 1)
                                    : link);
                }
            }
        }
    }

    private void addLinksAt(int i, int j, List<WordLink> possible) {
        WordLink single = WordLink.between(query.phrase, i, value.phrase, j);
        if (single != null) {
            possible.add(single);
        }
        if (Quantities.areEqual(query.phrase, i, value.phrase, j)) {
            possible.add(new WordLink(i, i + 2, j, j + 2, Kind.FORM, 1));
        }
        Word typed = query.phrase.word(i);
        Word stored = value.phrase.word(j);
        if (typed.text().charAt(0) == stored.text().charAt(0)) {
            Respacing.link(query.phrase, i, value.phrase, j).ifPresent(possible::add);
        }
        if (typed.text().charAt(0) != stored.text().charAt(0) || typed.key().equals(stored.key())) {
            return;
        }
        addJoined(i, j, possible);
        int end = endOfInitialsWithAnd(query.phrase, i, value.phrase, j);
        if (end > 0) {
            possible.add(new WordLink(i, i + 3, j, end, Kind.INITIALS, 1));
        }
        end = endOfInitialsWithAnd(value.phrase, j, query.phrase, i);
        if (end > 0) {
            possible.add(new WordLink(i, end, j, j + 3, Kind.INITIALS, 1));
        }
        end = endOfInitials(typed, value.phrase, j);
        if (end > 0 && !query.phrase.isFiller(i)) {
            possible.add(new WordLink(i, i + 1, j, end, Kind.INITIALS, initialsStrength(typed)));
        }
        end = endOfInitials(stored, query.phrase, i);
        if (end > 0 && !value.phrase.isFiller(j)) {
            possible.add(new WordLink(
                    i,
                    end,
                    j,
                    j + 1,
                    Kind.INITIALS,
                    initialsStrength(stored) - (i > 0 && value.size() == 1 ? PARTLY : 0)));
        }
    }

    /** {@code north point} and {@code northpoint}. Numbers join only within a chunk, as in a telephone number. */
    private void addJoined(int i, int j, List<WordLink> possible) {
        String typed = query.phrase.word(i).text();
        String stored = value.phrase.word(j).text();
        int queryTo = i + 1;
        int valueTo = j + 1;
        while (queryTo - i <= MAX_JOINED && valueTo - j <= MAX_JOINED) {
            if (typed.equals(stored)) {
                // Digits that both texts group, but differently, are other numbers: 10-07 is not 100-7.
                boolean regrouped = query.phrase.word(i).isDigits()
                        && ((queryTo - i > 1 && valueTo - j > 1) || typed.contains("."));
                if (!regrouped) {
                    possible.add(new WordLink(i, queryTo, j, valueTo, Kind.JOINED, 0.98f));
                }
                return;
            } else if (stored.startsWith(typed) && joinsTheLast(query.phrase, queryTo)) {
                typed = typed.concat(query.phrase.word(queryTo++).text());
            } else if (typed.startsWith(stored) && joinsTheLast(value.phrase, valueTo)) {
                stored = stored.concat(value.phrase.word(valueTo++).text());
            } else {
                break;
            }
        }
        // Run together and misspelled as well.
        if (queryTo - i + valueTo - j > 2
                && typed.length() >= 7
                && query.phrase.word(i).isLetters()) {
            float similarity = EditDistance.similarity(typed, stored);
            if (similarity >= 0.86f) {
                possible.add(new WordLink(i, queryTo, j, valueTo, Kind.SLIP, 1 - 1.6f * (1 - similarity)));
            }
        }
    }

    private static boolean joinsTheLast(Phrase phrase, int next) {
        if (next >= phrase.size()) {
            return false;
        }
        Word last = phrase.word(next - 1);
        Word word = phrase.word(next);
        return last.kind() == word.kind() && (!word.isDigits() || word.length() > 1 || last.length() > 2);
    }

    /** Where the words that {@code initials} stands for end, or 0. Fillers may be left out of it. */
    private static int endOfInitials(Word initials, Phrase phrase, int from) {
        if (!initials.isLetters() || initials.length() < 2 || initials.length() > MAX_INITIALS) {
            return 0;
        }
        int found = 0;
        for (int at = from; at < phrase.size(); at++) {
            if (phrase.word(at).text().charAt(0) == initials.text().charAt(found)) {
                if (++found == initials.length()) {
                    return at + 1;
                }
            } else if (!phrase.isFiller(at)) {
                return 0;
            }
        }
        return 0;
    }

    /** As {@link #endOfInitials}, for three words such as those of {@code PG&E}. */
    private static int endOfInitialsWithAnd(Phrase brief, int at, Phrase phrase, int from) {
        if (at + 2 >= brief.size()
                || !brief.word(at + 1).text().equals("and")
                || !brief.word(at).isLetters()
                || !brief.word(at + 2).isLetters()) {
            return 0;
        }
        String initials = brief.word(at).text() + "a" + brief.word(at + 2).text();
        int and = from + brief.word(at).length();
        if (from + initials.length() > phrase.size() || !phrase.word(and).text().equals("and")) {
            return 0;
        }
        for (int i = 0; i < initials.length(); i++) {
            if (phrase.word(from + i).text().charAt(0) != initials.charAt(i)) {
                return 0;
            }
        }
        return from + initials.length();
    }

    private static float initialsStrength(Word initials) {
        return initials.length() == 2 ? 0.7f : 0.9f;
    }

    private static int span(WordLink link) {
        return link.queryTo() - link.queryFrom() + link.valueTo() - link.valueFrom();
    }

    private static int shift(WordLink link) {
        return Math.abs(link.queryFrom() - link.valueFrom());
    }
}
