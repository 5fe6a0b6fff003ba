package dev.chestnut.core.write;

import java.security.SecureRandom;
import java.util.HexFormat;

/**
 * What the ids of one write's rows are made from, in a table without a key.
 *
 * @param ordinal orders the write among the table's other writes and files
 * @param digest stands where a file has the digest of its rows
 */
record Origin(long ordinal, String digest) {
    private static final SecureRandom RANDOM = new SecureRandom();
    private static final int DIGEST_BYTES = 10;

    /** An origin that no stored row has, so that equal rows are added again. */
    static Origin unused(long ordinal) {
        byte[] bytes = new byte[DIGEST_BYTES];
        RANDOM.nextBytes(bytes);
        return new Origin(ordinal, HexFormat.of().formatHex(bytes));
    }
}
