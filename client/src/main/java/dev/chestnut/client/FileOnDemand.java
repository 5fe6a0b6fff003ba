package dev.chestnut.client;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A file that is created by the first write to it. */
final class FileOnDemand extends OutputStream {
    private final Path path;
    private @Nullable OutputStream file;

    FileOnDemand(Path path) {
        this.path = path;
    }

    @Override
    public void write(int oneByte) throws IOException {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        if (file == null) {
            file = Files.newOutputStream(path);
        }
        file.write(bytes, offset, length);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            file.close();
        }
    }
}
