package dev.chestnut.core.query;

import org.jspecify.annotations.Nullable;

/** What the names in one pair of a filter's braces mean. */
interface Namespace {
    /** The attribute with this name, or an error that suggests the nearest. */
    Attribute attribute(String name);

    /** What the names inside this one mean, if it holds a filter of its own and not operators. */
    default @Nullable Namespace nested(String name) {
        return null;
    }
}
