package dev.chestnut.local;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** The layout of a data folder, and the version of its format. */
record DataFolder(Path root) {
    static final int FORMAT = 1;
    private static final String FORMAT_PREFIX = "chestnut ";

    Path rows() {
        return root.resolve("rows");
    }

    Path spelling() {
        return root.resolve("spelling");
    }

    Path vectors() {
        return root.resolve("vectors");
    }

    Path lock() {
        return root.resolve("lock");
    }

    /** Refuses a folder that this version must not touch. One that doesn't exist yet is fine. */
    void check() throws IOException {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw refusal("is a file. Name a folder with --data.");
        }
        // Read in this order, because a first writer marks the folder before it makes anything else.
        boolean inUse = Stream.of(rows(), spelling(), vectors()).anyMatch(Files::exists);
        if (!Files.exists(format())) {
            if (inUse) {
                throw refusal(
                        "holds rows, spelling or vectors that are not marked as Chestnut's. Name another with --data.");
            }
            return;
        }
        String mark = Files.readString(format(), java.nio.charset.StandardCharsets.ISO_8859_1)
                .strip();
        if (!mark.matches(FORMAT_PREFIX + "\\d{1,6}")) {
            throw refusal("has a file \"format\" that is not Chestnut's. Name another with --data.");
        }
        int found = Integer.parseInt(mark.substring(FORMAT_PREFIX.length()));
        if (found != FORMAT) {
            throw refusal("is in format %s, and this version of Chestnut reads format %s. Use a newer version."
                    .formatted(found, FORMAT));
        }
    }

    /** Marks a new folder with the format. The caller holds the lock. */
    void mark() throws IOException {
        if (!Files.exists(format())) {
            Path draft = root.resolve("format.new");
            Files.writeString(
                    draft,
                    FORMAT_PREFIX + FORMAT + "\n",
                    StandardOpenOption.CREATE,
                    StandardOpenOption.TRUNCATE_EXISTING,
                    StandardOpenOption.SYNC);
            Files.move(draft, format(), StandardCopyOption.ATOMIC_MOVE);
            org.apache.lucene.util.IOUtils.fsync(root, true);
        }
    }

    private Path format() {
        return root.resolve("format");
    }

    private ChestnutException refusal(String problem) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "The data folder " + root + " " + problem);
    }
}
