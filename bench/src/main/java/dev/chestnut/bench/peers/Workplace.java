package dev.chestnut.bench.peers;

import com.google.common.io.Resources;
import dev.chestnut.bench.Cleanup;
import dev.chestnut.bench.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/** A temporary folder and the processes that run in it. Neither outlasts the run, even one that is interrupted. */
final class Workplace implements AutoCloseable {
    private final Scratch scratch;
    private final Queue<Child> children = new ConcurrentLinkedQueue<>();
    private final Cleanup cleanup;

    Workplace() throws IOException {
        scratch = Scratch.make();
        cleanup = Cleanup.of(this::clear);
    }

    boolean isClosed() {
        return cleanup.isDone();
    }

    Path folder() {
        return scratch.folder();
    }

    Path newFolder(String name) throws IOException {
        return Files.createTempDirectory(folder(), name);
    }

    /** Copies out a script that lies beside this class. */
    Path script(String name) throws IOException {
        return Files.write(folder().resolve(name), Resources.toByteArray(Resources.getResource(getClass(), name)));
    }

    Child.Finished run(String... command) throws IOException {
        return start(List.of(command), Map.of()).finish();
    }

    Child start(List<String> command, Map<String, String> variables) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder().toFile());
        // The user's own settings could point a command at their real data.
        builder.environment().keySet().removeIf(name -> name.startsWith("CHESTNUT_") || name.startsWith("MEILI_"));
        builder.environment().putAll(variables);
        Child child = new Child(builder, folder());
        children.add(child);
        return child;
    }

    static long sizeOf(Path folder) throws IOException {
        try (Stream<Path> files = Files.find(folder, Integer.MAX_VALUE, (path, kind) -> kind.isRegularFile())) {
            return files.mapToLong(file -> file.toFile().length()).sum();
        }
    }

    private void clear() throws IOException {
        children.forEach(Child::close);
        scratch.close();
    }

    @Override
    public void close() throws IOException {
        cleanup.close();
    }
}
