package dev.chestnut.api;

import java.util.Locale;

/** The kinds of failure. Their {@link #id() ids} are the same in every interface, and never change. */
public enum ErrorCode {
    /** An argument, filter or name that can't be used. */
    INVALID_REQUEST,
    INVALID_SCHEMA,
    /** A file or row that can't be read, or doesn't fit its schema. */
    INVALID_DATA,
    NOT_FOUND,
    /** The request is sound, but clashes with what is stored or with another change in progress. */
    CONFLICT,
    LIMIT_EXCEEDED,
    UNAUTHENTICATED,
    FORBIDDEN,
    MODEL_UNAVAILABLE,
    /** A store or server can't be reached, read or written. */
    UNAVAILABLE,
    INTERNAL;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
