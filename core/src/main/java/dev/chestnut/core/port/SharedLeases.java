package dev.chestnut.core.port;

import java.util.function.LongSupplier;

/** Tells engines that share their stores which catalog versions the others' readers are using. */
public interface SharedLeases {

    /**
     * Makes a reader known to every engine, until the action that is returned is run.
     *
     * @param version of the tenant's entry that it reads; negative until it has one
     */
    Runnable announce(String tenant, LongSupplier version);

    /** Whether another engine may have a reader of a version before this one. */
    boolean anyOlderThan(String tenant, long version);
}
