package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.candidate.Warnings;

/** How much one call may ask for. */
public final class Limits {
    /** For one text or vector. */
    static final int MATCHES = 10_000;

    /** The rows or matches of a whole reply. */
    public static final int REPLY = 100_000;

    private Limits() {}

    public static void requireRange(String what, int given, int least, int most) {
        if (given < least || given > most) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "%s must be from %s to %s, not %s.".formatted(what, least, Warnings.number(most), given));
        }
    }
}
