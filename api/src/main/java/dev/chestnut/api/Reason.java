package dev.chestnut.api;

import java.util.Locale;

/** Why a verdict is {@link Verdict#AMBIGUOUS}. */
public enum Reason {
    /** Several answers fit about equally well. */
    TIE,
    /** The best answer is plausible, but too often wrong to be acted on unseen. */
    UNSURE;

    public String id() {
        return name().toLowerCase(Locale.ROOT);
    }
}
