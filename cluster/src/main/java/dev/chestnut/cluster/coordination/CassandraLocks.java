package dev.chestnut.cluster.coordination;

import com.datastax.oss.driver.api.core.cql.AsyncResultSet;
import com.datastax.oss.driver.api.core.cql.Row;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.core.spi.Locks;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Each lock is a cell with a time to live, which its holder takes, renews and releases by lightweight transactions. */
public final class CassandraLocks implements Locks, AutoCloseable {
    private static final Duration RENEWAL = LIFETIME.dividedBy(5);

    /** Cassandra counts a time to live in whole seconds, and its nodes' clocks differ a little. */
    private static final Duration SURELY_HELD = LIFETIME.minusSeconds(3);

    private static final int MOST_ATTEMPTS = 5;

    private final Cql cql;
    private final String table;
    private final Set<Lease> leases = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService renewer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("chestnut-locks").daemon().factory());

    CassandraLocks(Cql cql, String keyspace) {
        this.cql = cql;
        this.table = Cql.table(keyspace, "locks");
        var unused = renewer.scheduleWithFixedDelay(
                () -> leases.forEach(Lease::renew), RENEWAL.toMillis(), RENEWAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    @Override
    public Optional<Lock> tryLock(String name) {
        Lease lease = new Lease(name);
        for (int attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
            Optional<AsyncResultSet> answer = cql.attempt(cql.bind(
                    "UPDATE " + table + " USING TTL ? SET holder = ? WHERE name = ? IF holder = null",
                    (int) LIFETIME.toSeconds(),
                    lease.holder,
                    name));
            if (answer.isPresent()) {
                // An earlier attempt whose outcome was unknown may have taken it.
                if (!answer.get().wasApplied() && !lease.isHolderIn(answer.get())) {
                    return Optional.empty();
                }
                leases.add(lease);
                return Optional.of(lease);
            }
        }
        throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cassandra did not confirm a table's lock. Try again.");
    }

    @Override
    public boolean outliveHolders() {
        return true;
    }

    @Override
    public boolean isLocked(String name) {
        Row row = cql.one("SELECT holder FROM " + table + " WHERE name = ?", name);
        return row != null && !row.isNull(0);
    }

    /** Locks that are still held expire, as if the process had died. */
    @Override
    public void close() {
        renewer.close();
    }

    private final class Lease implements Lock {
        private final String name;
        private final UUID holder = UUID.randomUUID();

        /** When the last request that took or renewed it was sent. */
        private volatile long confirmedAt = System.nanoTime();

        Lease(String name) {
            this.name = name;
        }

        boolean isHolderIn(AsyncResultSet refusal) {
            Row row = refusal.one();
            return row != null && holder.equals(row.getUuid("holder"));
        }

        void renew() {
            long now = System.nanoTime();
            try {
                cql.attempt(cql.bind(
                                "UPDATE " + table + " USING TTL ? SET holder = ? WHERE name = ? IF holder = ?",
                                (int) LIFETIME.toSeconds(),
                                holder,
                                name,
                                holder))
                        .ifPresent(answer -> {
                            if (answer.wasApplied()) {
                                confirmedAt = now;
                            } else {
                                leases.remove(this);
                            }
                        });
            } catch (ChestnutException unreachable) {
                // The next renewal tries again, and the holder's own requests report the failure.
            }
        }

        @Override
        public boolean isHeld() {
            return leases.contains(this) && System.nanoTime() - confirmedAt < SURELY_HELD.toNanos();
        }

        @Override
        public void close() {
            try {
                boolean released = !leases.remove(this);
                for (int attempt = 0; !released && attempt < MOST_ATTEMPTS; attempt++) {
                    released = cql.attempt(
                                    cql.bind("DELETE FROM " + table + " WHERE name = ? IF holder = ?", name, holder))
                            .isPresent();
                }
            } catch (ChestnutException unreachable) {
                // It is no longer renewed, so it expires.
            }
        }
    }
}
