package dev.chestnut.api;

import java.util.Locale;

/** How far the best match can be trusted. */
public enum Verdict {
    /** It may be acted on unseen: it is right about 19 times in 20. */
    MATCHED,
    /** A person or an agent should look. A {@link Reason} says why. */
    AMBIGUOUS,
    /** Nothing is worth a look. */
    NONE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
