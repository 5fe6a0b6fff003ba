package dev.chestnut.formats.read;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Temporary copies of a user's input, which don't outlast a process that Ctrl-C ends. The JDK's own list for that never
 * shrinks, which a server can't afford.
 */
final class InputCopies {
    private static final Set<Path> LIVE = ConcurrentHashMap.newKeySet();

    static {
        try {
            Runtime.getRuntime()
                    .addShutdownHook(
                            new Thread(() -> LIVE.forEach(copy -> copy.toFile().delete())));
        } catch (IllegalStateException alreadyShuttingDown) {
            // A call that is made from another hook runs to its end, and deletes its own copy.
        }
    }

    private InputCopies() {}

    static Path create() throws IOException {
        Path copy = Files.createTempFile("chestnut-input", null);
        LIVE.add(copy);
        return copy;
    }

    static void delete(Path copy) throws IOException {
        Files.deleteIfExists(copy);
        LIVE.remove(copy);
    }
}
