package dev.chestnut.api;

import java.io.InputStream;
import java.nio.file.Path;

/** A file to read, or a folder of Parquet files. */
public sealed interface Input {

    /** The file's name, whose ending hints at its format and whose stem names its schema. */
    String name();

    /** The URI that its rows get as their source unless the load names another, or empty. */
    String source();

    static Input of(Path path) {
        return new FromPath(path);
    }

    /** Bytes that can be read only once, such as standard input or an upload. The stream is left open. */
    static Input of(String name, InputStream bytes) {
        return of(name, bytes, "");
    }

    static Input of(String name, InputStream bytes, String source) {
        return new FromStream(name, bytes, source);
    }

    record FromPath(Path path) implements Input {
        @Override
        public String name() {
            return String.valueOf(path.getFileName());
        }

        @Override
        public String source() {
            return path.toAbsolutePath().normalize().toUri().toString();
        }
    }

    record FromStream(String name, InputStream bytes, String source) implements Input {}
}
