package dev.chestnut.core.candidate;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The warnings of one call, without repeats. Safe for many threads. */
public final class Warnings {
    private final Set<String> said = new LinkedHashSet<>();

    public synchronized void add(String warning) {
        said.add(warning);
    }

    public synchronized List<String> list() {
        return List.copyOf(said);
    }

    /** A count as messages give it. */
    public static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
