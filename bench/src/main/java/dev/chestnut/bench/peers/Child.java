package dev.chestnut.bench.peers;

import com.google.common.base.CharMatcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process that is being measured. Its output goes to files, so that it never waits for a reader. */
final class Child implements AutoCloseable {
    private static final Duration POLL = Duration.ofMillis(20);
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final List<String> command;
    private final Path out;
    private final Path err;
    private final long start;
    private final Process process;
    private long peakMemory;

    /** @param peakMemory resident bytes, or 0 where the system doesn't tell */
    record Finished(double seconds, long peakMemory, String output) {}

    @FunctionalInterface
    interface Condition {
        boolean holds() throws IOException;
    }

    Child(ProcessBuilder builder, Path logs) throws IOException {
        command = builder.command();
        out = Files.createTempFile(logs, "child", ".out");
        err = Files.createTempFile(logs, "child", ".err");
        start = System.nanoTime();
        process =
                builder.redirectOutput(out.toFile()).redirectError(err.toFile()).start();
        process.getOutputStream().close();
    }

    Finished finish() throws IOException {
        while (!endsWithin(POLL)) {
            peakMemory();
        }
        double seconds = (System.nanoTime() - start) / 1e9;
        if (process.exitValue() != 0) {
            throw failure("failed");
        }
        return new Finished(seconds, peakMemory, output());
    }

    /** Waits for a server to be ready. */
    void await(Condition ready) throws IOException {
        while (!ready.holds()) {
            if (endsWithin(POLL) || System.nanoTime() - start > PATIENCE.toNanos()) {
                IOException failure = failure("did not start");
                close();
                throw failure;
            }
        }
    }

    String output() throws IOException {
        return Files.readString(out);
    }

    /** Linux keeps the peak for as long as the process lives. */
    long peakMemory() {
        try {
            for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
                if (line.startsWith("VmHWM:")) {
                    peakMemory =
                            1024 * Long.parseLong(CharMatcher.inRange('0', '9').retainFrom(line));
                }
            }
        } catch (IOException endedOrNotLinux) {
            // The last reading stands.
        }
        return peakMemory;
    }

    private IOException failure(String what) throws IOException {
        return new IOException(String.join(" ", command) + " " + what + ":\n" + Files.readString(err));
    }

    private boolean endsWithin(Duration time) {
        try {
            return process.waitFor(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        process.destroy();
        if (!endsWithin(PATIENCE)) {
            process.destroyForcibly().onExit().join();
        }
    }
}
