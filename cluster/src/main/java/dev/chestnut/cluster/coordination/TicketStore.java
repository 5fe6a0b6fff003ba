package dev.chestnut.cluster.coordination;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cql.Batches;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.cluster.cql.Pages;
import dev.chestnut.core.spi.Pipeline.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Tracks the pending work of each stage and table, as a ticket for every unfinished message. Pulsar carries the work,
 * and the tickets let any process count it, wait for it, and learn why it fails.
 *
 * <p>A ticket is opened after its message is sent, so a sender that dies leaves no ticket that nobody will close. The
 * worker may therefore close it first, and each step has a fixed timestamp that settles the order. A closed ticket
 * stays as a live row for a while, since a queue of tombstones would soon be unreadable. Reads skip the old closed
 * tickets by starting at a recorded lower bound, the floor.
 */
public final class TicketStore {
    public static final Duration KEPT_AFTER_CLOSE = Duration.ofHours(6);

    /** The longest that may pass between issuing a ticket and opening it. The floor stays twice as far behind. */
    public static final Duration LONGEST_SEND = Duration.ofMinutes(1);

    private static final long FLOOR_LAG = 2 * TimeUnit.MICROSECONDS.convert(LONGEST_SEND);
    private static final int FLOORS_KEPT = 30_000;
    private static final int LONGEST_FAILURE = 2000;

    // Added to a ticket's version, these make its timestamps. Among notes, the greatest value wins.
    private static final int NOTED = 1;
    private static final int PARKED = 2;
    private static final int CLOSED = 3;

    private static final String WHERE = " WHERE table_uid = ? AND stage = ? AND issued = ? AND nonce = ?";

    private final Cql cql;
    private final String table;
    private final SharedCounters counters;
    private final VersionClock versions;
    private final Cache<String, Long> floors =
            CacheBuilder.newBuilder().maximumSize(FLOORS_KEPT).build();

    /**
     * An open ticket.
     *
     * @param left how many rows or values it still stands for
     * @param sender tells whose call must fail if it is parked
     * @param failure differs with each failed attempt; empty if there was none
     */
    public record OpenTicket(Ticket ticket, long left, String flow, long sender, String failure, boolean parked) {
        public ChestnutException cause() {
            List<String> parts = Splitter.on(' ').limit(3).splitToList(failure);
            return new ChestnutException(
                    Enums.getIfPresent(ErrorCode.class, parts.get(1)).or(ErrorCode.INTERNAL), parts.get(2));
        }
    }

    TicketStore(Cql cql, String keyspace, SharedCounters counters, VersionClock versions) {
        this.cql = cql;
        this.table = Cql.table(keyspace, "tickets");
        this.counters = counters;
        this.versions = versions;
    }

    /** Opens a ticket for several stages at once, each with the number of rows or values that it has to look at. */
    public void open(Ticket ticket, Map<Stage, Integer> sizes, String flow, long sender) {
        Batches batch = new Batches();
        sizes.forEach((stage, size) -> batch.add(
                ticket,
                cql.bind(
                        "UPDATE " + table + " USING TIMESTAMP ? SET owed = true, size = ?, flow = ?, sender = ?"
                                + WHERE,
                        ticket.issued(),
                        size,
                        flow,
                        sender,
                        ticket.tableUid(),
                        stage.name(),
                        ticket.issued(),
                        ticket.nonce())));
        batch.write(cql);
    }

    public void noteProgress(Ticket ticket, Stage stage, int finished) {
        update(ticket, stage, NOTED, "finished = ?", finished);
    }

    public void noteFailure(Ticket ticket, Stage stage, ChestnutException failure) {
        update(ticket, stage, NOTED, "failure = ?", text(failure));
    }

    /** Gives up on a message. Its sender can still read the failure, and nobody else waits for the ticket. */
    public void park(Ticket ticket, Stage stage, ChestnutException failure) {
        update(ticket, stage, PARKED, "owed = true, parked = true, failure = ?", text(failure));
    }

    /** Every cell that {@link #open} writes is overwritten by one that expires. */
    public void close(Ticket ticket, Stage stage) {
        update(ticket, stage, CLOSED, "owed = false, size = 0, flow = '', sender = ?", 0L);
    }

    /** A stage's open tickets for a table, oldest first. */
    public List<OpenTicket> openTickets(long tableUid, Stage stage) {
        String subject = "tickets/" + tableUid + "/" + stage.name();
        long floor = floors.asMap().computeIfAbsent(subject, counters::mark);
        long settled = versions.published() - FLOOR_LAG;
        List<OpenTicket> pending = cql
                .list(
                        "SELECT issued, nonce, size, finished, flow, sender, failure, parked FROM " + table
                                + " WHERE table_uid = ? AND stage = ? AND issued >= ? AND owed = true ALLOW FILTERING",
                        tableUid,
                        stage.name(),
                        floor)
                .stream()
                .map(row -> new OpenTicket(
                        new Ticket(tableUid, row.getLong(0), row.getLong(1)),
                        Math.max(1, row.getInt(2) - row.getInt(3)),
                        Pages.text(row, 4),
                        row.getLong(5),
                        Pages.text(row, 6),
                        row.getBoolean(7)))
                .toList();
        long higher = pending.isEmpty()
                ? settled
                : Math.min(settled, pending.getFirst().ticket().issued());
        if (higher - floor > FLOOR_LAG / 4) {
            counters.raise(subject, higher);
            floors.put(subject, Math.max(higher, counters.mark(subject)));
        }
        return pending;
    }

    /** Closes all of a deleted table's tickets. */
    public void drop(long tableUid) {
        cql.run(
                "DELETE FROM " + table + " USING TIMESTAMP ? WHERE table_uid = ?",
                versions.next() + FLOOR_LAG,
                tableUid);
    }

    private void update(Ticket ticket, Stage stage, int step, String assignments, Object value) {
        cql.run(
                "UPDATE " + table + " USING TIMESTAMP ? AND TTL ? SET " + assignments + WHERE,
                ticket.issued() + step,
                (int) KEPT_AFTER_CLOSE.toSeconds(),
                value,
                ticket.tableUid(),
                stage.name(),
                ticket.issued(),
                ticket.nonce());
    }

    private static String text(ChestnutException failure) {
        return "%s %s %s"
                .formatted(
                        ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()),
                        failure.code().name(),
                        Ascii.truncate(String.valueOf(failure.getMessage()), LONGEST_FAILURE, "..."));
    }
}
