package dev.chestnut.client;

import dev.chestnut.api.ChestnutException;
import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * Sends a request again after a failure that may pass, with a pause that doubles each time.
 *
 * @param most how many times, after the first
 */
record Retries(int most) {
    static final Retries USUAL = new Retries(4);
    static final Retries NONE = new Retries(0);

    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);
    private static final int MOST_DOUBLINGS = 5;

    /** Marks a failure as one that may pass. It never leaves {@link #run}. */
    static final class Transient extends RuntimeException {
        private static final long serialVersionUID = 1L;

        private final ChestnutException failure;

        Transient(ChestnutException failure) {
            super(null, null, false, false);
            this.failure = failure;
        }

        ChestnutException failure() {
            return failure;
        }
    }

    <T> T run(Supplier<T> attempt) {
        return run(attempt, result -> false);
    }

    /** Also tries again after a result that reports such a failure, and returns the last result. */
    <T> T run(Supplier<T> attempt, Predicate<T> reportsFailure) {
        for (int retries = 0; ; retries++) {
            try {
                T result = attempt.get();
                if (!reportsFailure.test(result) || retries >= most || !pause(retries)) {
                    return result;
                }
            } catch (Transient e) {
                if (retries >= most || !pause(retries)) {
                    throw e.failure;
                }
            }
        }
    }

    /** Returns false if it was interrupted. Pauses vary, so that clients which failed together don't return together. */
    private static boolean pause(int retries) {
        long millis = FIRST_PAUSE.toMillis() << Math.min(retries, MOST_DOUBLINGS);
        try {
            Thread.sleep(ThreadLocalRandom.current().nextLong(millis * 3 / 4, millis * 5 / 4));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
