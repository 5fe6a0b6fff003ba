package dev.chestnut.core.search;

import dev.chestnut.core.query.Fit;
import dev.chestnut.core.query.Resemblance;
import dev.chestnut.core.rank.QueryText;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The rule of {@code matches}: a value passes if it has every word of the text, or if the ranker finds that it likely
 * means the text as a whole.
 *
 * <p>Only a field's likeliest values are ranked, since the ranker is slow and judges a value beside its rivals. Any other
 * is judged by its words alone when a row brings it up, so there is no limit to how many pass. Those that do score just
 * under the ranked ones that they were crowded out by, and less the more they differ from the text.
 */
final class FieldResemblance implements Resemblance {
    /** Keeps an unranked value from tying with a ranked one, so that the ranked ones alone can fill a page. */
    private static final double JUST_UNDER = 0.999;

    /** The closeness that a value would near if it lacked very little of the text. */
    private static final double RELATED = 0.4;

    private static final int MOST_REMEMBERED = 50_000;
    private static final int LONGEST_REMEMBERED = 100;

    private final ValueMatcher matcher;
    private final QueryText query;
    private final int queryWords;
    private final Map<String, Fit> ranked = new HashMap<>();
    private final Map<String, Boolean> remembered = new ConcurrentHashMap<>();

    /** The most closeness of an unranked value that passes, and the likeness that earns it. */
    private final double mostCloseness;

    private final double fullLikeness;

    FieldResemblance(ValueMatcher matcher, QueryText query, LikelyValues likeliest) {
        this.matcher = matcher;
        this.query = query;
        this.queryWords = countWords(query.text());
        double weakest = 1;
        double leastAlike = 1;
        for (Scored scored : likeliest.values()) {
            String value = scored.value().text();
            double fit = scored.fit();
            if (hasEveryWord(value)) {
                ranked.put(value, new Fit(true, fit));
                weakest = Math.min(weakest, fit);
                leastAlike = Math.min(leastAlike, likeness(value));
            } else if (fit >= Scores.LIKELY) {
                ranked.put(value, new Fit(true, fit));
            } else {
                // Being ranked must not put it behind a value that was too far off to be ranked.
                ranked.put(value, new Fit(false, Math.max(fit, relatedness(value))));
            }
        }
        this.mostCloseness = likeliest.crowded() ? JUST_UNDER * weakest : 0;
        this.fullLikeness = leastAlike;
    }

    @Override
    public Fit fit(String value) {
        Fit fit = ranked.get(value);
        if (fit != null) {
            return fit;
        }
        return hasEveryWord(value)
                ? new Fit(true, mostCloseness * Math.min(1, likeness(value) / fullLikeness))
                : new Fit(false, relatedness(value));
    }

    @Override
    public boolean passes(String value) {
        Fit fit = ranked.get(value);
        return fit == null ? hasEveryWord(value) : fit.passes();
    }

    @Override
    public List<String> best() {
        return ranked.keySet().stream()
                .filter(value -> fit(value).score() > ceiling())
                .sorted()
                .toList();
    }

    @Override
    public double ceiling() {
        return new Fit(true, mostCloseness).score();
    }

    /** Many rows share a value, and a row may be tested more than once. */
    private boolean hasEveryWord(String value) {
        Boolean known = remembered.get(value);
        if (known != null) {
            return known;
        }
        boolean has = matcher.hasEveryWord(query, value);
        if (value.length() <= LONGEST_REMEMBERED) {
            if (remembered.size() >= MOST_REMEMBERED) {
                remembered.clear();
            }
            remembered.put(value, has);
        }
        return has;
    }

    private double relatedness(String value) {
        double likeness = likeness(value);
        return RELATED * likeness * likeness;
    }

    /** From 0 to 1: how much of the text a value has, and how little else. */
    private double likeness(String value) {
        double covered = Arrays.stream(matcher.coverage(query, value)).average().orElse(0);
        return covered * Math.min(1, (double) queryWords / countWords(value));
    }

    /** At least 1. */
    private static int countWords(String text) {
        int words = 0;
        boolean inWord = false;
        for (int i = 0; i < text.length(); i++) {
            boolean letter = Character.isLetterOrDigit(text.charAt(i));
            words += letter && !inWord ? 1 : 0;
            inWord = letter;
        }
        return Math.max(words, 1);
    }
}
