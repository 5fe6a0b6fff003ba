package dev.chestnut.cluster.cassandra;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Names a message in the {@link Ledger}.
 *
 * @param issued a version. What a stage makes of a message keeps it, so that whoever awaits the one awaits the other.
 */
public record Ticket(long tableUid, long issued, long nonce) {

    public static Ticket of(long tableUid, long issued) {
        return new Ticket(tableUid, issued, ThreadLocalRandom.current().nextLong());
    }

    public Ticket offspring() {
        return of(tableUid, issued);
    }
}
