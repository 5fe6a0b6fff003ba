package dev.chestnut.core.model;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Which model tables get.
 *
 * @param requested the model that every table written to must take; null lets each keep its own
 * @param fallback the model for new tables when none is requested
 */
public record ModelChoice(@Nullable String requested, String fallback) {
    /** Runs without a model: new tables get no vectors, and those of other tables stay pending. */
    public static final String NONE = "none";

    public boolean off() {
        return NONE.equals(requested);
    }

    public @Nullable String forNewTables() {
        return off() ? null : Objects.requireNonNullElse(requested, fallback);
    }
}
