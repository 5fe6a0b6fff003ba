package dev.chestnut.core.spi;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.util.concurrent.Futures;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** What all {@link Locks} must do. */
public abstract class LocksContract {

    protected abstract Locks locks();

    @Test
    void aLock_hasOneHolderUntilItIsClosed() {
        Locks.Lock first = locks().tryLock("a").orElseThrow();
        assertThat(first.isHeld()).isTrue();
        assertThat(locks().tryLock("a")).isEmpty();
        assertThat(locks().isLocked("a")).isTrue();
        assertThat(locks().isLocked("b")).isFalse();

        first.close();
        assertThat(locks().isLocked("a")).isFalse();

        try (Locks.Lock second = locks().tryLock("a").orElseThrow()) {
            first.close();
            assertThat(first.isHeld()).isFalse();
            assertThat(second.isHeld()).isTrue();
            assertThat(locks().isLocked("a")).isTrue();
        }
    }

    @Test
    void ofRacingCallers_oneGetsIt() {
        Locks locks = locks();
        Callable<Optional<Locks.Lock>> racer = () -> locks.tryLock("raced");
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            List<Future<Optional<Locks.Lock>>> racers =
                    Collections.nCopies(4, racer).stream().map(threads::submit).toList();
            List<Locks.Lock> held = racers.stream()
                    .flatMap(each -> Futures.getUnchecked(each).stream())
                    .toList();
            held.forEach(Locks.Lock::close);

            assertThat(held).hasSize(1);
        }
    }
}
