package dev.chestnut.formats.match;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.core.schema.Json;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.Map;

/** Writes JSON Lines or a JSON array, either with a line for each value. */
final class JsonLines {
    private final boolean array;
    private final Writer out;
    private boolean empty = true;

    JsonLines(FileFormat format, OutputStream out) {
        this.array = format == FileFormat.JSON;
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8));
    }

    static boolean writes(FileFormat format) {
        return format == FileFormat.JSON || format == FileFormat.JSONL;
    }

    void write(Map<String, ?> line) {
        try {
            out.write(array ? (empty ? "[\n" : ",\n") + Json.write(line) : Json.write(line) + "\n");
        } catch (IOException e) {
            throw unwritable(e);
        }
        empty = false;
    }

    /** Ends the file and flushes the stream. */
    void finish() {
        try {
            if (array) {
                out.write(empty ? "[]\n" : "\n]\n");
            }
            out.flush();
        } catch (IOException e) {
            throw unwritable(e);
        }
    }

    private static ChestnutException unwritable(IOException e) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot write the rows: " + e.getMessage(), e);
    }
}
