package dev.chestnut.core.spi;

import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Lock;

/** Locks in memory, for stores that only one process writes to. */
public final class ProcessLocks implements Locks {
    private final Map<String, Lock> holders = new ConcurrentHashMap<>();

    @Override
    public Optional<Lock> tryLock(String name) {
        Lock lock = new Lock() {
            @Override
            public boolean isHeld() {
                return equals(holders.get(name));
            }

            @Override
            public void close() {
                holders.remove(name, this);
            }
        };
        return holders.putIfAbsent(name, lock) == null ? Optional.of(lock) : Optional.empty();
    }

    @Override
    public boolean outliveHolders() {
        return false;
    }

    @Override
    public boolean isLocked(String name) {
        return holders.containsKey(name);
    }
}
