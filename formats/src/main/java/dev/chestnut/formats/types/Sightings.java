package dev.chestnut.formats.types;

import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayList;
import java.util.List;

/** How many cells of some sort a column has, and the first few different ones. */
final class Sightings {
    private static final int MOST_KEPT = 5;

    private final List<String> texts = new ArrayList<>(0);
    private long count;
    private long firstLine;

    void add(String text, long line) {
        if (count++ == 0) {
            firstLine = line;
        }
        if (texts.size() < MOST_KEPT && !texts.contains(text)) {
            // Messages quote only the start of a text.
            texts.add(text.length() > 100 ? text.substring(0, 100) : text);
        }
    }

    long count() {
        return count;
    }

    boolean any() {
        return count > 0;
    }

    List<String> texts() {
        return texts;
    }

    /** Whether {@link #texts} are all the different ones that there are. */
    boolean isFewKinds() {
        return texts.size() < MOST_KEPT;
    }

    long firstLine() {
        return firstLine;
    }

    /** Such as {@code "n/a" on line 7}. */
    String first() {
        return ReadMessages.quote(texts.getFirst()) + " on line " + firstLine;
    }
}
