package dev.chestnut.core.read;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.spi.Coordination;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Knows which catalog versions readers are using, so that nothing is dropped from under them. */
public final class Leases {
    private static final Duration POLL = Duration.ofMillis(5);

    private final Set<Lease> open = ConcurrentHashMap.newKeySet();
    private final Coordination others;

    public Leases(Coordination others) {
        this.others = others;
    }

    public final class Lease implements AutoCloseable {
        private final String tenant;

        /** Until the reader has its view, it counts as the oldest there can be. */
        private volatile long version = -1;

        private Runnable withdrawal = () -> {};

        private Lease(String tenant) {
            this.tenant = tenant;
        }

        public void reads(TenantView view) {
            version = view.version();
        }

        @Override
        public void close() {
            open.remove(this);
            withdrawal.run();
        }
    }

    public Lease open(String tenant) {
        Lease lease = new Lease(tenant);
        lease.withdrawal = others.announceReader(tenant, () -> lease.version);
        open.add(lease);
        return lease;
    }

    /** Whether, within the time given, every reader of a version before this one has finished. */
    public boolean awaitOlderThan(String tenant, long version, Duration patience) {
        long start = System.nanoTime();
        while (open.stream().anyMatch(lease -> lease.version < version && lease.tenant.equals(tenant))
                || others.hasReaderBefore(tenant, version)) {
            if (System.nanoTime() - start >= patience.toNanos()) {
                return false;
            }
            Uninterruptibles.sleepUninterruptibly(POLL);
        }
        return true;
    }
}
