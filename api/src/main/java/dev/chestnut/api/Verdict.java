package dev.chestnut.api;

import java.util.Locale;

/** How far the best match can be trusted. */
public enum Verdict {
    MATCHED,
    /** Several fit equally well. */
    AMBIGUOUS,
    NONE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
