package dev.chestnut.core.schema;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Words the errors about names that don't exist. */
public final class Suggestions {
    private static final int MOST_LISTED = 12;

    private Suggestions() {}

    /** The known name that the given one is most likely a slip for. */
    public static Optional<String> nearest(String given, Collection<String> known) {
        String wanted = given.toLowerCase(Locale.ROOT);
        LevenshteinDistance edits = new LevenshteinDistance(Math.clamp(wanted.length() / 2, 1, 3));
        Function<String, Integer> distance = name -> edits.apply(wanted, name.toLowerCase(Locale.ROOT));
        return known.stream().filter(name -> distance.apply(name) >= 0).min(Comparator.comparing(distance));
    }

    /** Whether a word differs from another by so little that it can hardly be meant as a word of its own. */
    static boolean isSlipFor(String given, String known) {
        String typed = given.toLowerCase(Locale.ROOT);
        return new LevenshteinDistance(known.length() > 5 ? 2 : 1).apply(typed, known) >= 0
                || Arrays.equals(
                        typed.chars().sorted().toArray(), known.chars().sorted().toArray());
    }

    /** A sentence that offers the nearest known name, or else lists them. */
    public static String offer(String given, Collection<String> known) {
        if (known.isEmpty()) {
            return "There are none.";
        }
        return nearest(given, known)
                .map(name -> "Did you mean \"" + name + "\"?")
                .orElseGet(() -> {
                    String listed = known.stream().limit(MOST_LISTED).collect(Collectors.joining(", "));
                    return "Choose from: " + listed + (known.size() > MOST_LISTED ? ", and more." : ".");
                });
    }
}
