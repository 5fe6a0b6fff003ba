package dev.chestnut.cluster.coordination;

import java.util.concurrent.ThreadLocalRandom;

/**
 * Identifies a message in the {@link TicketStore}.
 *
 * @param issued a version. A message that is derived from another keeps it, so a wait for one covers both.
 */
public record Ticket(long tableUid, long issued, long nonce) {

    public static Ticket of(long tableUid, long issued) {
        return new Ticket(tableUid, issued, ThreadLocalRandom.current().nextLong());
    }

    public Ticket child() {
        return of(tableUid, issued);
    }
}
