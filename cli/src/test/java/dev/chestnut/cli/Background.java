package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A command that runs while the test goes on. Closing it asks it to stop, as a signal would. */
final class Background implements AutoCloseable {
    private static final int PATIENCE_SECONDS = 120;

    private final Watched out = new Watched();
    private final Watched err = new Watched();
    private final CompletableFuture<Runnable> stop = new CompletableFuture<>();
    private final CompletableFuture<Integer> code;

    Background(Shell shell, String... args) {
        code = CompletableFuture.supplyAsync(
                () -> shell.run(out, err, stop::complete, args),
                Thread.ofPlatform().daemon()::start);
    }

    static Background serve(Shell shell) {
        Background server = new Background(shell, "serve", "--port", "0", "--format", "jsonl");
        assertThat(server.url()).startsWith("http://127.0.0.1:");
        return server;
    }

    String url() {
        return Outcome.parse(firstLine(out)).get("url").asText();
    }

    String firstNote() {
        return firstLine(err);
    }

    Outcome finish() {
        return new Outcome(await(code), out.toString(UTF_8), err.toString(UTF_8));
    }

    @Override
    public void close() {
        var unused = stop.thenAccept(Runnable::run);
        finish().succeeded();
    }

    private String firstLine(Watched stream) {
        return await(
                stream.firstLine.applyToEither(code.thenApply(ended -> "Ended: " + err.toString(UTF_8)), line -> line));
    }

    private static <T> T await(CompletableFuture<T> future) {
        return future.orTimeout(PATIENCE_SECONDS, TimeUnit.SECONDS).join();
    }

    private static final class Watched extends ByteArrayOutputStream {
        final CompletableFuture<String> firstLine = new CompletableFuture<>();

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, length);
            String text = toString(UTF_8);
            if (text.contains("\n")) {
                firstLine.complete(text.substring(0, text.indexOf('\n')));
            }
        }
    }
}
