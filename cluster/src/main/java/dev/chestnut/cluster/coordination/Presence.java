package dev.chestnut.cluster.coordination;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.cluster.cql.Cql;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Lets processes announce what they are doing to the others. A process renews its announcements regularly, so those of
 * one that dies soon expire.
 */
public final class Presence implements AutoCloseable {
    public static final Duration LIFETIME = Duration.ofSeconds(30);

    private static final Duration RENEWAL = LIFETIME.dividedBy(4);
    private static final Duration TICK = Duration.ofMillis(250);

    private final Cql cql;
    private final String table;
    private final UUID holder = UUID.randomUUID();
    private final Map<String, Announcement> announcements = new ConcurrentHashMap<>();
    private final ScheduledExecutorService ticker = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("chestnut-presence").daemon().factory());

    /** Keeps an announcement up until it is closed. */
    public interface Hold extends AutoCloseable {
        @Override
        void close();
    }

    Presence(Cql cql, String keyspace) {
        this.cql = cql;
        this.table = Cql.table(keyspace, "presence");
        var unused = ticker.scheduleWithFixedDelay(this::tick, TICK.toMillis(), TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    /**
     * Announces a subject from now until shortly after the last hold on it is closed. The delay spares a busy process
     * most writes.
     *
     * @param value may only grow. The announced value is 0 at first, and then the least of its holds' values.
     */
    public Hold hold(String subject, LongSupplier value) {
        while (true) {
            Hold hold =
                    announcements.computeIfAbsent(subject, Announcement::new).join(value);
            if (hold != null) {
                return hold;
            }
        }
    }

    public Hold hold(String subject) {
        return hold(subject, () -> 0);
    }

    /** Withdraws an announcement now, if nothing holds it. */
    public void settle(String subject) {
        Announcement announcement = announcements.get(subject);
        if (announcement != null) {
            announcement.update();
        }
    }

    /** Whether any process announces the subject, this one included. */
    public boolean isShown(String subject) {
        return !read(subject).isEmpty();
    }

    /** Whether another process announces the subject with a value below this one. */
    public boolean isShownElsewhereBelow(String subject, long value) {
        return read(subject).stream().anyMatch(row -> !holder.equals(row.getUuid(0)) && row.getLong(1) < value);
    }

    private List<Row> read(String subject) {
        return cql.list("SELECT holder, value FROM " + table + " WHERE subject = ?", subject);
    }

    private void tick() {
        try {
            announcements.values().forEach(Announcement::update);
        } catch (ChestnutException unreachable) {
            // The next tick tries again, and the holders' own requests report the failure.
        }
    }

    @Override
    public void close() {
        ticker.close();
        tick();
    }

    private final class Announcement {
        private final String subject;
        private final Map<Object, LongSupplier> holds = new ConcurrentHashMap<>();
        private long shown = -1;
        private long shownAt;
        private boolean retired;

        Announcement(String subject) {
            this.subject = subject;
        }

        /** Null if the announcement has just been withdrawn. */
        synchronized @Nullable Hold join(LongSupplier value) {
            if (retired) {
                return null;
            }
            if (shown < 0 || isOlderThan(LIFETIME.dividedBy(2))) {
                show(Math.max(shown, 0));
            }
            Object key = new Object();
            holds.put(key, value);
            return () -> holds.remove(key);
        }

        synchronized void update() {
            if (retired) {
                return;
            }
            OptionalLong least =
                    holds.values().stream().mapToLong(LongSupplier::getAsLong).min();
            if (least.isEmpty()) {
                // From here on it may be gone, even if the deletion seems to fail.
                shown = -1;
                cql.run("DELETE FROM " + table + " WHERE subject = ? AND holder = ?", subject, holder);
                retired = true;
                announcements.remove(subject);
            } else if (least.getAsLong() > shown || isOlderThan(RENEWAL)) {
                show(Math.max(shown, least.getAsLong()));
            }
        }

        private boolean isOlderThan(Duration age) {
            return System.nanoTime() - shownAt > age.toNanos();
        }

        private void show(long value) {
            long now = System.nanoTime();
            cql.run(
                    "UPDATE " + table + " USING TTL ? SET value = ? WHERE subject = ? AND holder = ?",
                    (int) LIFETIME.toSeconds(),
                    value,
                    subject,
                    holder);
            shown = value;
            shownAt = now;
        }
    }
}
