package dev.chestnut.formats.load;

import dev.chestnut.formats.read.ReadMessages;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** Counts rows or values, and names the first few in a message. */
final class Examples {
    private static final int MOST = 3;

    private final List<String> first = new ArrayList<>();
    private long count;

    void add(Supplier<String> example) {
        if (count++ < MOST) {
            first.add(ReadMessages.quote(example.get()));
        }
    }

    long count() {
        return count;
    }

    /** Such as {@code "a", "b", "c" and 7 more}. */
    String list() {
        return String.join(", ", first) + (count > MOST ? " and " + (count - MOST) + " more" : "");
    }
}
