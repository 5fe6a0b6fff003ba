package dev.chestnut.local;

import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.local.lucene.CommitCopy;
import dev.chestnut.local.rocks.Database;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.lucene.util.IOUtils;

/** Copies a data folder as it is at one moment, without holding up its writer. */
public final class FolderCopy {
    /** The target may hold other files, and whatever has this name is deleted. */
    private static final String DRAFT = ".chestnut-incoming";

    private final DataFolder from;
    private final DataFolder to;

    public FolderCopy(Path from, Path to) {
        this.from = new DataFolder(from);
        this.to = new DataFolder(to);
    }

    /**
     * The target stays as it was until the copy is whole.
     *
     * @param overwrite whether data in the target may be replaced
     * @param repair is given the copy's folder, whose spelling and vectors may be a little later than its rows
     */
    public <T> T run(boolean overwrite, Consumer<String> notices, Function<Path, T> repair) {
        try {
            checkSource();
            checkTarget(overwrite);
            Files.createDirectories(to.root());
            try (WriterLock lock = WriterLock.await(to, notices)) {
                // The wait may have been long, and a source that has gone would read as one with no tables.
                Object source = checkSource();
                checkTarget(overwrite);
                DataFolder draft = new DataFolder(to.root().resolve(DRAFT));
                IOUtils.rm(draft.root());
                try (Closeable tidy = () -> IOUtils.rm(draft.root())) {
                    copyTo(draft);
                    if (!source.equals(checkSource())) {
                        throw new ChestnutException(
                                ErrorCode.CONFLICT,
                                "The folder %s was replaced while it was being copied. Try again."
                                        .formatted(from.root()));
                    }
                    T result = repair.apply(draft.root());
                    to.takeOver(draft);
                    return result;
                }
            }
        } catch (IOException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "Cannot copy %s to %s: %s.".formatted(from.root(), to.root(), DataFolder.causeOf(e)),
                    e);
        }
    }

    /** Returns the identity of the source's rows, which changes if they are replaced during the copy. */
    @CanIgnoreReturnValue
    private Object checkSource() throws IOException {
        from.check();
        if (!Files.exists(from.rows().resolve("CURRENT"))) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND,
                    "The folder %s holds no Chestnut data or finished backup.".formatted(from.root()));
        }
        return Optional.ofNullable(
                Files.readAttributes(from.rows(), BasicFileAttributes.class).fileKey());
    }

    private void checkTarget(boolean overwrite) throws IOException {
        if (Files.exists(to.root()) && Files.isSameFile(from.root(), to.root())) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The backup and the data folder are both %s. Name another folder.".formatted(to.root()));
        }
        if (to.isHalfReplaced()) {
            return;
        }
        to.check();
        if (!overwrite && Files.exists(to.rows())) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "The folder %s already holds Chestnut data. Name a new folder.".formatted(to.root()));
        }
    }

    private void copyTo(DataFolder draft) throws IOException {
        Files.createDirectories(draft.root());
        draft.mark();
        // Listed before the rows are read, so that the copy holds no index that its catalog has never heard of.
        List<Path> indexes = new ArrayList<>(foldersIn(from.spelling()));
        indexes.addAll(foldersIn(from.vectors()));
        try (Database rows = Database.openToFollow(from.rows());
                Database copy = Database.openToWrite(draft.rows())) {
            rows.copyTo(copy);
        }
        for (Path index : indexes) {
            CommitCopy.copy(index, draft.root().resolve(from.root().relativize(index)));
        }
    }

    private static List<Path> foldersIn(Path parent) throws IOException {
        return Files.isDirectory(parent)
                ? MoreFiles.listFiles(parent).stream()
                        .filter(folder -> !folder.toString().endsWith(".dropped"))
                        .toList()
                : List.of();
    }
}
