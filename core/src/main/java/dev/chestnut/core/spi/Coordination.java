package dev.chestnut.core.spi;

import dev.chestnut.api.ChestnutException;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * What an engine has to know of other processes that use its stores. The defaults suit stores that no other process
 * changes. Safe for many threads.
 */
public interface Coordination {
    Coordination NONE = new Coordination() {};

    /** Runs one of a user's calls. Stores that follow another process's writes catch up before it, and never during. */
    default <T> T call(Supplier<T> call) {
        return call.get();
    }

    /**
     * Makes a reader known to every engine, until the action that is returned is run or this process dies.
     *
     * @param version of the tenant's entry that it reads; negative until it has one
     */
    default Runnable announceReader(String tenant, LongSupplier version) {
        return () -> {};
    }

    /** Whether another engine may have a reader of a version before this one. It may say so for a while too long. */
    default boolean hasReaderBefore(String tenant, long version) {
        return false;
    }

    /** Whether a failure means that a server is down for now. A call then does what it can, and leaves the rest pending. */
    default boolean isOutage(ChestnutException failure) {
        return false;
    }
}
