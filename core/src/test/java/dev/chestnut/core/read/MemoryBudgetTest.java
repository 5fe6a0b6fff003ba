package dev.chestnut.core.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class MemoryBudgetTest {
    private static final long MB = 1 << 20;

    /** Its pool is 100 MB, and one call may have 360. */
    private final MemoryBudget budget = new MemoryBudget(600 * MB);

    @Test
    void callsThatGrowAtOnce_allFinishWithinTheHeap() {
        AtomicLong inUse = new AtomicLong();
        AtomicLong peak = new AtomicLong();
        List<CompletableFuture<Long>> calls = new ArrayList<>();
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            Supplier<Long> growing = () -> {
                long held = 0;
                for (int step = random.nextInt(350); step > 0; step--) {
                    MemoryBudget.current().reserve(MB);
                    held += MB;
                    peak.accumulateAndGet(inUse.addAndGet(MB), Math::max);
                    LockSupport.parkNanos(1);
                }
                return inUse.addAndGet(-held);
            };
            calls.add(CompletableFuture.supplyAsync(
                    () -> random.nextBoolean() ? budget.run(growing) : budget.runLong(growing),
                    task -> new Thread(task).start()));
        }
        calls.forEach(CompletableFuture::join);

        assertThat(peak.get()).isBetween(300 * MB, 500 * MB);
        assertThat(budget.tryReserveForCache(50 * MB)).as("all was released").isTrue();
    }

    @Test
    void aLargeCall_waitsForAnotherWhileSmallOnesPass() throws InterruptedException {
        Holder first = new Holder(300 * MB, false).admitted();
        Holder pooled = new Holder(100 * MB, false).admitted();
        Holder second = new Holder(300 * MB, false).waiting();

        new Holder(MB / 10, false).admitted().end();
        pooled.end();
        assertThat(second.reserved).isNotDone();
        first.end();

        assertThat(second.reserved.join()).as("time waited").isPositive();
        second.end();
    }

    @Test
    void longCalls_takeTurnsAndLeaveRoomForOthers() throws InterruptedException {
        Holder first = new Holder(40 * MB, true).admitted();
        Holder second = new Holder(40 * MB, true).admitted();
        Holder third = new Holder(40 * MB, true).waiting();

        new Holder(300 * MB, false).admitted().end();
        second.end();
        third.admitted().end();
        first.end();
    }

    @Test
    void aCallThatCanNeverFit_isToldTheWayOut() {
        assertThatThrownBy(() -> budget.run(() -> {
                    MemoryBudget.current().reserve(200 * MB);
                    return budget.run(() -> reserve(200 * MB));
                }))
                .isInstanceOfSatisfying(
                        ChestnutException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED))
                .hasMessageContainingAll("360 MB", "page", "export");

        assertThat(budget.run(() -> reserve(360 * MB))).isZero();
    }

    @Test
    void whatIsReleasedOrOnlyExpected_isNoReasonToRefuse() {
        long reserved = budget.run(() -> {
            MemoryBudget.Reservation memory = MemoryBudget.current();
            memory.expect(1000 * MB);
            memory.reserve(300 * MB);
            memory.release(200 * MB);
            memory.reserve(200 * MB);
            return memory.reserved();
        });

        assertThat(reserved).isEqualTo(300 * MB);
    }

    @Test
    void caches_takeHalfOfThePoolAtMost() {
        assertThat(budget.tryReserveForCache(40 * MB)).isTrue();
        assertThat(budget.tryReserveForCache(20 * MB)).isFalse();
        budget.releaseFromCache(10 * MB);
        assertThat(budget.tryReserveForCache(20 * MB)).isTrue();
    }

    /** Returns how long the call has waited. */
    private static long reserve(long bytes) {
        MemoryBudget.current().reserve(bytes);
        return MemoryBudget.current().waitedNanos();
    }

    /** A call on a thread of its own, which holds its memory until it is ended. */
    private final class Holder {
        private final CompletableFuture<Long> reserved = new CompletableFuture<>();
        private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
        private final Thread thread;

        Holder(long bytes, boolean isLong) {
            Supplier<Boolean> call = () -> reserved.complete(reserve(bytes)) && ended.join();
            thread = Thread.ofPlatform().daemon().start(() -> {
                var unused = isLong ? budget.runLong(call) : budget.run(call);
            });
        }

        Holder admitted() {
            reserved.join();
            return this;
        }

        Holder waiting() {
            while (thread.getState() != Thread.State.WAITING) {
                LockSupport.parkNanos(1);
            }
            assertThat(reserved).isNotDone();
            return this;
        }

        void end() throws InterruptedException {
            ended.complete(true);
            thread.join();
        }
    }
}
