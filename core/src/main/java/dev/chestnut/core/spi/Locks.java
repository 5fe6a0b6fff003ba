package dev.chestnut.core.spi;

import java.time.Duration;
import java.util.Optional;

/** Named locks among all the engines that share a profile's stores. They are not reentrant, and belong to no thread. */
public interface Locks {

    /** The longest that a lock outlives a holder that has died, or that can't reach the stores. */
    Duration LIFETIME = Duration.ofSeconds(15);

    /** Takes a lock, unless it is held. */
    Optional<Lock> tryLock(String name);

    /** Sees every {@link #tryLock} that has returned, in whichever engine. */
    boolean isLocked(String name);

    /** Whether a lock may be that of a process that has died. */
    boolean outliveHolders();

    /** One holder's claim. */
    interface Lock extends AutoCloseable {

        /** False once it is closed, or may have expired. */
        boolean isHeld();

        /** Never fails, since a lock that can't be released expires. A second call does nothing. */
        @Override
        void close();
    }
}
