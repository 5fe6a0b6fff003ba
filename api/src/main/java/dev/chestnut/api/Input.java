package dev.chestnut.api;

import java.io.InputStream;
import java.nio.file.Path;

/** A file to read. */
public sealed interface Input {

    /** The file's name, whose ending hints at its format and whose stem names its schema. */
    String name();

    static Input of(Path path) {
        return new FromPath(path);
    }

    /** Bytes that can be read only once, such as standard input or an upload. The stream is left open. */
    static Input of(String name, InputStream bytes) {
        return new FromStream(name, bytes);
    }

    record FromPath(Path path) implements Input {
        @Override
        public String name() {
            return String.valueOf(path.getFileName());
        }
    }

    record FromStream(String name, InputStream bytes) implements Input {}
}
