package dev.chestnut.api;

import org.jspecify.annotations.Nullable;

/**
 * A schema to declare or change.
 *
 * @param json its definition, or a {@link Schema} as {@code /v1} gives it
 * @param etag the {@link Schema#etag()} that the stored schema must still have, if any
 * @param yes agrees to discard the stored values of the fields that it lacks
 * @param dryRun checks and reports, and changes nothing
 * @param lenient takes it as TrustGraph does: a type that is not known acts as text, and the values of a field that it
 *     lacks are kept out of sight until that field is added again
 */
public record SchemaRequest(
        String name, String json, @Nullable String etag, boolean yes, boolean dryRun, boolean lenient) {
    public static SchemaRequest of(String name, String json) {
        return new SchemaRequest(name, json, null, false, false, false);
    }

    public SchemaRequest withEtag(@Nullable String etag) {
        return new SchemaRequest(name, json, etag, yes, dryRun, lenient);
    }

    public SchemaRequest withYes(boolean yes) {
        return new SchemaRequest(name, json, etag, yes, dryRun, lenient);
    }

    public SchemaRequest withDryRun(boolean dryRun) {
        return new SchemaRequest(name, json, etag, yes, dryRun, lenient);
    }

    public SchemaRequest withLenient(boolean lenient) {
        return new SchemaRequest(name, json, etag, yes, dryRun, lenient);
    }
}
