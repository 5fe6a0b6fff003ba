package dev.chestnut.server.http;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A file that is gone once it is closed. */
public final class TemporaryFile extends RandomAccessFile {
    private final Path path;

    private TemporaryFile(Path path) throws IOException {
        super(path.toFile(), "rw");
        this.path = path;
        // Where an open file can be deleted, no crash leaves it behind.
        path.toFile().delete();
    }

    public static TemporaryFile create() throws IOException {
        return new TemporaryFile(Files.createTempFile("chestnut-spool", null));
    }

    @Override
    public void close() throws IOException {
        super.close();
        Files.deleteIfExists(path);
    }
}
