package dev.chestnut.formats.write;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One format's writer. It never closes its stream. */
public interface Output {
    /** Writes a row whose cells are null, any {@code Number}, or parsed values. */
    void write(List<? extends @Nullable Object> cells) throws IOException;

    /** Ends the file and flushes the stream. */
    void finish() throws IOException;
}
