package dev.chestnut.core.search;

import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.Terms;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Judges a list of hits that may come from several indexes and tables. Only another answer makes one ambiguous. */
final class Verdicts {
    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");
    private static final int ROWS_COMPARED = 20;

    private Verdicts() {}

    /** @param hits best first */
    static Judgement of(List<Hit> hits) {
        if (hits.isEmpty() || hits.getFirst().score() < Scores.PLAUSIBLE) {
            return Judgement.NONE;
        }
        Hit best = hits.getFirst();
        boolean rivalled = hits.stream()
                .skip(1)
                .takeWhile(other -> Scores.tied(best.score(), other.score()))
                .anyMatch(other -> !sameAnswer(best, other));
        return Judgement.of(best.score(), rivalled);
    }

    private static boolean sameAnswer(Hit one, Hit other) {
        String text = one.value().text();
        String otherText = other.value().text();
        if (plain(text).equals(plain(otherText))) {
            return true;
        }
        if (sameIndex(one, other)) {
            return false;
        }
        return Terms.of(text).equals(Terms.of(otherText))
                || (sameTable(one, other) && (leadsTo(one, other) || leadsTo(other, one)));
    }

    private static boolean leadsTo(Hit from, Hit to) {
        return from.firstRows(ROWS_COMPARED).stream()
                .anyMatch(row -> to.value().equals(to.index().valueOf(row)));
    }

    private static boolean sameTable(Hit one, Hit other) {
        return one.table().id().equals(other.table().id());
    }

    private static boolean sameIndex(Hit one, Hit other) {
        return sameTable(one, other) && one.index().equals(other.index());
    }

    private static String plain(String text) {
        return SPACES.matcher(text).replaceAll(" ").strip().toLowerCase(Locale.ROOT);
    }
}
