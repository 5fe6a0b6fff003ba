package dev.chestnut.server.trustgraph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.server.http.Json;
import java.io.ByteArrayOutputStream;
import java.io.Closeable;
import java.io.DataOutput;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A text message as it arrives. All but the end of a large one waits in a file, so a socket holds little memory. */
final class SocketMessage implements Closeable {
    private static final int BYTES_IN_MEMORY = 64 << 10;

    private final ByteArrayOutputStream end = new ByteArrayOutputStream();
    private @Nullable TemporaryFile start;
    private int bytes;
    private long weight;

    void append(String part) throws IOException {
        byte[] encoded = part.getBytes(UTF_8);
        end.write(encoded);
        bytes += encoded.length;
        weight += Json.weight(part);
        if (end.size() > BYTES_IN_MEMORY) {
            if (start == null) {
                start = TemporaryFile.create();
            }
            start.write(end.toByteArray());
            end.reset();
        }
    }

    int bytes() {
        return bytes;
    }

    /** See {@link Json#weight}. */
    long weight() {
        return weight;
    }

    boolean isLarge() {
        return start != null;
    }

    String text() throws IOException {
        if (start == null) {
            return end.toString(UTF_8);
        }
        byte[] whole = new byte[bytes];
        int inFile = bytes - end.size();
        start.seek(0);
        start.readFully(whole, 0, inFile);
        System.arraycopy(end.toByteArray(), 0, whole, inFile, end.size());
        return new String(whole, UTF_8);
    }

    void writeTo(DataOutput out) throws IOException {
        if (start != null) {
            byte[] buffer = new byte[BYTES_IN_MEMORY];
            start.seek(0);
            for (int count = start.read(buffer); count >= 0; count = start.read(buffer)) {
                out.write(buffer, 0, count);
            }
        }
        out.write(end.toByteArray());
    }

    @Override
    public void close() throws IOException {
        if (start != null) {
            start.close();
        }
    }
}
