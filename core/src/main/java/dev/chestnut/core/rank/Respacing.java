package dev.chestnut.core.rank;

import java.util.Optional;

/** Links a code that one text writes in a piece and the other in groups: {@code EH75JA} and {@code EH7 5JA}. */
final class Respacing {
    private static final int SHORTEST_CODE = 6;
    private static final int SHORTEST_NUMBER = 7;
    private static final int LONGEST = 40;

    /** A point in a shorter number is a decimal's, and no mere mark. */
    private static final int SHORTEST_WITH_POINTS = 10;

    private Respacing() {}

    /** For the code that starts at these words, if there is one. */
    static Optional<WordLink> link(Phrase query, int i, Phrase value, int j) {
        if (!startsACode(query, i) || !startsACode(value, j)) {
            return Optional.empty();
        }
        int queryTo = endOfChunk(query, i);
        int valueTo = endOfChunk(value, j);
        String typed = joined(query, i, queryTo);
        String stored = joined(value, j, valueTo);
        boolean typedInAPiece = typed.length() > stored.length();
        while (typedInAPiece && stored.length() < Math.min(typed.length(), LONGEST) && valueTo < value.size()) {
            stored = joined(value, j, ++valueTo);
        }
        while (!typedInAPiece && typed.length() < Math.min(stored.length(), LONGEST) && queryTo < query.size()) {
            typed = joined(query, i, ++queryTo);
        }
        boolean digitsOnly = typed.chars().allMatch(Character::isDigit);
        boolean pointsAreMarks = digitsOnly && typed.length() >= SHORTEST_WITH_POINTS;
        boolean decimal = pointsAreMarks
                ? isDecimal(query, i, queryTo) || isDecimal(value, j, valueTo)
                : hasPoint(query, i, queryTo) || hasPoint(value, j, valueTo);
        boolean same = typed.equals(stored)
                && typed.length() >= (digitsOnly ? SHORTEST_NUMBER : SHORTEST_CODE)
                && queryTo - i != valueTo - j
                && !decimal;
        return same ? Optional.of(new WordLink(i, queryTo, j, valueTo, WordLink.Kind.JOINED, 1)) : Optional.empty();
    }

    private static boolean startsACode(Phrase phrase, int at) {
        return (phrase.word(at).isDigits() || phrase.isInCode(at))
                && (at == 0 || phrase.word(at - 1).chunk() != phrase.word(at).chunk());
    }

    private static int endOfChunk(Phrase phrase, int from) {
        int to = from + 1;
        while (to < phrase.size()
                && phrase.word(to).chunk() == phrase.word(from).chunk()) {
            to++;
        }
        return to;
    }

    private static String joined(Phrase phrase, int from, int to) {
        StringBuilder joined = new StringBuilder();
        phrase.words.subList(from, to).forEach(word -> joined.append(word.text().replace(".", "")));
        return joined.toString();
    }

    private static boolean isDecimal(Phrase phrase, int from, int to) {
        return to - from == 1 && hasPoint(phrase, from, to);
    }

    private static boolean hasPoint(Phrase phrase, int from, int to) {
        return phrase.words.subList(from, to).stream()
                .anyMatch(word -> word.text().contains("."));
    }
}
