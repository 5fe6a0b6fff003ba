package dev.chestnut.api;

/** Where a call reads or writes: one tenant's collection. */
public record Scope(String tenant, String collection) {
    public static final String DEFAULT_NAME = "default";
    public static final Scope DEFAULT = new Scope(DEFAULT_NAME, DEFAULT_NAME);

    /** A collection of the default tenant. */
    public static Scope of(String collection) {
        return new Scope(DEFAULT_NAME, collection);
    }
}
