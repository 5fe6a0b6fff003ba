package dev.chestnut.embeddings;

import com.google.common.primitives.Ints;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.NoRouteToHostException;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;

/** Counts the attempts at one request, and waits between them. For one thread. */
final class Retries {
    private static final int ATTEMPTS = 4;
    private static final int MAX_PAUSE_SECONDS = 20;
    private static final Set<Integer> PASSING = Set.of(408, 429, 500, 502, 503, 504);

    private final Duration firstPause;
    private int failures;

    Retries(Environment environment) {
        this.firstPause = environment.firstPause();
    }

    /** Waits and returns true if a request that got this reply should be sent again. */
    boolean after(HttpURLConnection reply) throws IOException {
        if (!PASSING.contains(reply.getResponseCode())) {
            return false;
        }
        Integer asked = Ints.tryParse(Objects.requireNonNullElse(reply.getHeaderField("Retry-After"), ""));
        return pause(asked == null ? backOff() : Duration.ofSeconds(Math.clamp(asked, 0, MAX_PAUSE_SECONDS)));
    }

    /** The same for a connection that broke. A server that is absent or silent is reported at once, as a search may be waiting. */
    boolean after(IOException failure) throws IOException {
        boolean lasting = failure instanceof ConnectException
                || failure instanceof NoRouteToHostException
                || failure instanceof UnknownHostException
                || failure instanceof SSLHandshakeException
                || failure instanceof InterruptedIOException;
        return !lasting && pause(backOff());
    }

    /** Starts the count again, after an attempt that got somewhere before it failed. */
    void reset() {
        failures = 0;
    }

    private Duration backOff() {
        return firstPause.multipliedBy(1L << (2 * Math.min(failures, ATTEMPTS)));
    }

    private boolean pause(Duration time) throws InterruptedIOException {
        if (++failures >= ATTEMPTS) {
            return false;
        }
        try {
            Thread.sleep(time);
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait was interrupted");
        }
    }
}
