package dev.chestnut.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.IOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The file by which a server tells other commands where it listens: its URL, then its token.
 *
 * <p>The server locks the file for as long as it runs, and the system drops that lock however the process ends. So a
 * file left by a crash never sends a command to whatever has taken the port since.
 */
final class Advertisement implements AutoCloseable {
    private static final String FILE_NAME = "server.address";
    /** Past the file's end, because Windows lets nobody read a locked range. */
    private static final long LOCKED_BYTE = 1 << 20;
    /** Closing any channel to a file drops the whole process's locks on it, so our own files are never reopened. */
    private static final Map<Path, RunningServer> IN_THIS_PROCESS = new HashMap<>();

    private final Path file;
    private final FileChannel channel;

    private Advertisement(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    static synchronized Advertisement publish(Path folder, RunningServer server) {
        try {
            Path file = Files.createDirectories(folder).toRealPath().resolve(FILE_NAME);
            // A temporary file is readable by its owner alone.
            Path draft = Files.createTempFile(folder, FILE_NAME, null);
            Files.writeString(draft, server.url() + "\n" + server.token() + "\n");
            FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE);
            channel.lock(LOCKED_BYTE, 1, false);
            Files.move(draft, file, ATOMIC_MOVE);
            IN_THIS_PROCESS.put(file, server);
            return new Advertisement(file, channel);
        } catch (IOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "Cannot write " + folder.resolve(FILE_NAME) + ": " + e, e);
        }
    }

    static synchronized Optional<RunningServer> read(Path folder) {
        try {
            Path file = folder.toRealPath().resolve(FILE_NAME);
            RunningServer ours = IN_THIS_PROCESS.get(file);
            return ours != null ? Optional.of(ours) : readIfLocked(file);
        } catch (IOException missingOrNotOurs) {
            return Optional.empty();
        }
    }

    private static Optional<RunningServer> readIfLocked(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file)) {
            if (channel.tryLock(LOCKED_BYTE, 1, true) != null) {
                return Optional.empty();
            }
            List<String> lines = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8)
                    .lines()
                    .toList();
            return Optional.of(new RunningServer(URI.create(lines.get(0)), lines.get(1)));
        }
    }

    @Override
    public void close() {
        synchronized (Advertisement.class) {
            IN_THIS_PROCESS.remove(file);
            try (channel) {
                Files.deleteIfExists(file);
            } catch (IOException ignored) {
                // Once unlocked, the file is stale, and nobody follows it.
            }
        }
    }
}
