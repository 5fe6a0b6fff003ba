package dev.chestnut.graphql;

import dev.chestnut.core.query.SafeNames;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** Hands out the names of an API's types, and keeps what an error message should call each. */
final class TypeNames {
    private final SafeNames names;
    private final Map<String, String> subjects = new HashMap<>();

    TypeNames(Collection<String> reserved) {
        this.names = new SafeNames(reserved);
    }

    String claim(String root, String ending) {
        return names.claim(root.substring(0, 1).toUpperCase(Locale.ROOT)
                + root.substring(1).toLowerCase(Locale.ROOT)
                + ending);
    }

    void describe(String name, String subject) {
        subjects.put(name, subject);
    }

    Map<String, String> subjects() {
        return subjects;
    }
}
