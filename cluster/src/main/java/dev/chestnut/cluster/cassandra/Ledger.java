package dev.chestnut.cluster.cassandra;

import com.google.common.base.Ascii;
import com.google.common.base.Enums;
import com.google.common.base.Splitter;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.port.Pipeline.Stage;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * What each stage still owes each table: a ticket for every message that it has yet to finish. Pulsar carries the work,
 * and this is how any process can count it, wait for it, and hear why it fails.
 *
 * <p>A ticket is opened after its message is sent, so a sender that dies leaves none that nobody will close. The worker
 * may therefore come first, and each step has a fixed timestamp that settles the order. A closed ticket stays as a live
 * row for a while, since a queue of tombstones would soon be unreadable; a floor keeps reads from passing the old ones.
 */
public final class Ledger {
    static final Duration REMEMBERED = Duration.ofHours(6);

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
    private final String tickets;
    private final Registers registers;
    private final Versions versions;
    private final Cache<String, Long> floors =
            CacheBuilder.newBuilder().maximumSize(FLOORS_KEPT).build();

    /**
     * An open ticket.
     *
     * @param left how many rows or values it still stands for
     * @param sender tells whose call must fail if it is parked
     * @param failure differs with each failed attempt; empty if there was none
     */
    public record Owed(Ticket ticket, long left, String flow, long sender, String failure, boolean parked) {
        public ChestnutException cause() {
            List<String> parts = Splitter.on(' ').limit(3).splitToList(failure);
            return new ChestnutException(
                    Enums.getIfPresent(ErrorCode.class, parts.get(1)).or(ErrorCode.INTERNAL), parts.get(2));
        }
    }

    Ledger(Cql cql, String keyspace, Registers registers, Versions versions) {
        this.cql = cql;
        this.tickets = Ddl.table(keyspace, "tickets");
        this.registers = registers;
        this.versions = versions;
    }

    /** Opens a ticket for several stages at once, each with the number of rows or values that it has to look at. */
    public void open(Ticket ticket, Map<Stage, Integer> sizes, String flow, long sender) {
        Batches batch = new Batches();
        sizes.forEach((stage, size) -> batch.add(
                ticket,
                cql.bind(
                        "UPDATE " + tickets + " USING TIMESTAMP ? SET owed = true, size = ?, flow = ?, sender = ?"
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

    /** Gives up on a message. The ticket stays in sight for its sender, and holds up nobody else. */
    public void park(Ticket ticket, Stage stage, ChestnutException failure) {
        update(ticket, stage, PARKED, "owed = true, parked = true, failure = ?", text(failure));
    }

    /** Every cell that {@link #open} writes is overwritten by one that expires. */
    public void close(Ticket ticket, Stage stage) {
        update(ticket, stage, CLOSED, "owed = false, size = 0, flow = '', sender = ?", 0L);
    }

    /** A stage's open tickets for a table, oldest first. */
    public List<Owed> owed(long tableUid, Stage stage) {
        String subject = "tickets/" + tableUid + "/" + stage.name();
        long floor = floors.asMap().computeIfAbsent(subject, registers::mark);
        long settled = versions.published() - FLOOR_LAG;
        List<Owed> owed = cql
                .list(
                        "SELECT issued, nonce, size, finished, flow, sender, failure, parked FROM " + tickets
                                + " WHERE table_uid = ? AND stage = ? AND issued >= ? AND owed = true ALLOW FILTERING",
                        tableUid,
                        stage.name(),
                        floor)
                .stream()
                .map(row -> new Owed(
                        new Ticket(tableUid, row.getLong(0), row.getLong(1)),
                        Math.max(1, row.getInt(2) - row.getInt(3)),
                        Pages.text(row, 4),
                        row.getLong(5),
                        Pages.text(row, 6),
                        row.getBoolean(7)))
                .toList();
        long higher = owed.isEmpty()
                ? settled
                : Math.min(settled, owed.getFirst().ticket().issued());
        if (higher - floor > FLOOR_LAG / 4) {
            registers.raise(subject, higher);
            floors.put(subject, Math.max(higher, registers.mark(subject)));
        }
        return owed;
    }

    /** Closes all of a deleted table's tickets. */
    public void drop(long tableUid) {
        cql.run(
                "DELETE FROM " + tickets + " USING TIMESTAMP ? WHERE table_uid = ?",
                versions.next() + FLOOR_LAG,
                tableUid);
    }

    private void update(Ticket ticket, Stage stage, int step, String assignments, Object value) {
        cql.run(
                "UPDATE " + tickets + " USING TIMESTAMP ? AND TTL ? SET " + assignments + WHERE,
                ticket.issued() + step,
                (int) REMEMBERED.toSeconds(),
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
