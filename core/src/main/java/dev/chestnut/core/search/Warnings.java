package dev.chestnut.core.search;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What made one call less than whole, each thing said once. Safe for many threads. */
final class Warnings {
    private final Set<String> said = new LinkedHashSet<>();

    synchronized void add(String warning) {
        said.add(warning);
    }

    synchronized List<String> list() {
        return List.copyOf(said);
    }

    /** A count as messages give it. */
    static String number(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }
}
