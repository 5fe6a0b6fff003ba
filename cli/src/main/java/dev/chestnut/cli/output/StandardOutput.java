package dev.chestnut.cli.output;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers why it could not write, so that a closed pipe is known as one however a library wraps the failure. */
final class StandardOutput extends OutputStream {
    private final OutputStream buffered;
    private volatile @Nullable IOException failure;

    StandardOutput(OutputStream stream) {
        this.buffered = new BufferedOutputStream(stream, 1 << 16);
    }

    Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        try {
            buffered.write(bytes, offset, length);
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }

    @Override
    public void flush() throws IOException {
        try {
            buffered.flush();
        } catch (IOException e) {
            failure = e;
            throw e;
        }
    }
}
