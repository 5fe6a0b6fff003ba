package dev.chestnut.server.http;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.databind.ObjectWriter;
import dev.chestnut.api.Chestnut;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import org.jspecify.annotations.Nullable;

/**
 * JSON on its way from or to a client. All but the end of a large text waits in a temporary file, so a slow client
 * holds none of the memory that {@link Chestnut#withMemory} shares out. For one thread at a time.
 */
public final class Spool extends OutputStream {
    private static final int BYTES_IN_MEMORY = 64 << 10;

    private final ByteArrayOutputStream end = new ByteArrayOutputStream();
    private @Nullable TemporaryFile start;
    private long inFile;
    private boolean diskFull;

    /** A value, written as JSON. */
    public static Spool of(Object value) {
        return of(Json.writer(false), value);
    }

    static Spool of(ObjectWriter writer, Object value) {
        Spool spool = new Spool();
        try {
            writer.writeValue(spool, value);
            return spool;
        } catch (IOException e) {
            spool.close();
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void write(int oneByte) {
        write(new byte[] {(byte) oneByte}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        end.write(bytes, offset, length);
        if (end.size() > BYTES_IN_MEMORY && !diskFull) {
            try {
                if (start == null) {
                    start = TemporaryFile.create();
                }
                start.write(end.toByteArray());
                inFile += end.size();
                end.reset();
            } catch (IOException e) {
                // Reads must go on when the disk is full, so the rest stays in memory.
                diskFull = true;
            }
        }
    }

    public long size() {
        return inFile + end.size();
    }

    /** Reads from the beginning, once all has been written. The stream need not be closed. */
    public InputStream read() throws IOException {
        InputStream rest = new ByteArrayInputStream(end.toByteArray());
        if (start == null) {
            return rest;
        }
        start.setLength(inFile);
        start.seek(0);
        InputStream file = new FilterInputStream(Channels.newInputStream(start.getChannel())) {
            @Override
            public void close() {
                // The file may be read again, and is closed with the spool.
            }
        };
        return new SequenceInputStream(file, rest);
    }

    /** See {@link Json#weight}. */
    public long weight() throws IOException {
        InputStream in = read();
        byte[] buffer = new byte[(int) Math.min(size() + 1, BYTES_IN_MEMORY)];
        long weight = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            weight += Json.weight(new String(buffer, 0, count, ISO_8859_1));
        }
        return weight;
    }

    @Override
    public void close() {
        try {
            if (start != null) {
                start.close();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
