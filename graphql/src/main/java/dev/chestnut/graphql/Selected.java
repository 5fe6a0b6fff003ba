package dev.chestnut.graphql;

import java.util.List;
import java.util.Map;

/**
 * A field that a query asks for, with its fragments, directives and variables resolved.
 *
 * @param key its name in the result: the alias, if it has one
 * @param parentType the name of the type that it is a field of
 * @param limitGiven whether the query set {@code limit} itself, and so expects a cut
 */
record Selected(
        String key,
        String name,
        String parentType,
        Map<String, Object> arguments,
        boolean limitGiven,
        List<Selected> children) {
    static final String TYPENAME = "__typename";

    Selected given(Map<String, Object> arguments, boolean limitGiven, List<Selected> children) {
        return new Selected(key, name, parentType, arguments, limitGiven, children);
    }
}
