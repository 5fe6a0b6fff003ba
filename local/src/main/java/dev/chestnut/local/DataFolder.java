package dev.chestnut.local;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.util.IOUtils;

/** The layout of a data folder, and the version of its format. */
record DataFolder(Path root) {
    static final int FORMAT = 1;
    private static final String FORMAT_PREFIX = "chestnut ";
    private static final String HALF_REPLACED = "chestnut incomplete";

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
            throw refusal("is a file. Name a folder with " + Option.DATA + ".");
        }
        // Read in this order, because a first writer marks the folder before it makes anything else.
        boolean inUse = Stream.of(rows(), spelling(), vectors()).anyMatch(Files::exists);
        if (!Files.exists(format())) {
            if (inUse) {
                throw refusal("holds rows, spelling or vectors that are not marked as Chestnut's. Name another with "
                        + Option.DATA + ".");
            }
            return;
        }
        String mark = readMark();
        if (mark.equals(HALF_REPLACED)) {
            throw refusal(
                    "is incomplete: a backup or restore into it is under way, or was cut short and must be run again.");
        }
        if (!mark.matches(FORMAT_PREFIX + "\\d{1,6}")) {
            throw refusal("has a file \"format\" that is not Chestnut's. Name another with " + Option.DATA + ".");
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
            writeMark(FORMAT_PREFIX + FORMAT);
        }
    }

    /**
     * Replaces the stores with another folder's. If that is interrupted, a marker keeps the mixed folder from being
     * opened.
     */
    void takeOver(DataFolder other) throws IOException {
        writeMark(HALF_REPLACED);
        for (Path store : List.of(rows(), spelling(), vectors())) {
            IOUtils.rm(store);
            Path incoming = other.root.resolve(root.relativize(store));
            if (Files.exists(incoming)) {
                Files.move(incoming, store, StandardCopyOption.ATOMIC_MOVE);
                IOUtils.fsync(store, true);
            }
        }
        IOUtils.fsync(root, true);
        writeMark(FORMAT_PREFIX + FORMAT);
    }

    boolean isHalfReplaced() throws IOException {
        return Files.exists(format()) && readMark().equals(HALF_REPLACED);
    }

    /** The JDK leaves the cause out of these messages. */
    static String causeOf(IOException failure) {
        return failure.getMessage()
                + switch (failure) {
                    case AccessDeniedException e -> ": permission denied";
                    case NoSuchFileException e -> ": no such file or folder";
                    case FileAlreadyExistsException e -> " is a file";
                    default -> "";
                };
    }

    private String readMark() throws IOException {
        return Files.readString(format(), StandardCharsets.ISO_8859_1).strip();
    }

    private void writeMark(String mark) throws IOException {
        Path draft = root.resolve("format.new");
        Files.writeString(
                draft,
                mark + "\n",
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.SYNC);
        Files.move(draft, format(), StandardCopyOption.ATOMIC_MOVE);
        IOUtils.fsync(root, true);
    }

    private Path format() {
        return root.resolve("format");
    }

    private ChestnutException refusal(String problem) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "The data folder " + root + " " + problem);
    }
}
