package dev.chestnut.local.lucene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Follows a folder's last commit, whichever process made it. Takes no lock and creates nothing. */
final class LastCommit {
    private static final int ATTEMPTS = 5;

    private final Path folder;
    private @Nullable DirectoryReader reader;
    private @Nullable CommitId id;
    private boolean stale = true;
    private boolean closed;

    /** Tells commits apart even when a folder was dropped and filled again, which starts their numbers over. */
    private record CommitId(
            String name, FileTime modified, @Nullable Object fileKey) {}

    LastCommit(Path folder) {
        this.folder = folder;
    }

    /** A reader, empty if nothing is committed, that stays usable until the caller's {@code decRef}. */
    synchronized IndexReader acquire() throws IOException {
        if (stale) {
            refresh();
        }
        DirectoryReader current = reader;
        if (current == null) {
            return new MultiReader();
        }
        current.incRef();
        if (closed) {
            close();
        }
        return current;
    }

    /** Makes the next {@link #acquire} check the folder for a newer commit. Nothing else does. */
    synchronized void markStale() {
        stale = true;
    }

    /** A thread that still holds this may go on acquiring readers, but none is kept. */
    synchronized void close() {
        closed = true;
        stale = true;
        replace(null, null);
    }

    private void refresh() throws IOException {
        for (int attempt = 1; ; attempt++) {
            CommitId latest = latest();
            if (latest != null && latest.equals(id)) {
                break;
            }
            try {
                replace(latest == null ? null : open(), latest);
                break;
            } catch (IOException e) {
                // A drop or a newer commit can take files away while they are being opened. That is no damage.
                if (attempt == ATTEMPTS || (latest != null && latest.equals(latest()))) {
                    throw e;
                }
            }
        }
        stale = false;
    }

    private DirectoryReader open() throws IOException {
        if (reader != null) {
            try {
                DirectoryReader newer = DirectoryReader.openIfChanged(reader);
                if (newer != null) {
                    return newer;
                }
            } catch (IllegalStateException refilled) {
                // The folder was dropped and filled again, so no segment can be reused.
            }
        }
        return DirectoryReader.open(FSDirectory.open(folder));
    }

    private @Nullable CommitId latest() throws IOException {
        while (Files.exists(folder)) {
            try {
                String name = nameIn(folder);
                if (name == null) {
                    return null;
                }
                BasicFileAttributes file = Files.readAttributes(folder.resolve(name), BasicFileAttributes.class);
                return new CommitId(name, file.lastModifiedTime(), file.fileKey());
            } catch (NoSuchFileException superseded) {
                // Look again.
            }
        }
        return null;
    }

    /** The name of the last commit's file, or null if nothing was ever written. */
    static @Nullable String nameIn(Path folder) throws IOException {
        // A listing can miss both the old commit and the new one that replaces it, so one miss proves nothing.
        for (int attempt = 1; attempt <= ATTEMPTS; attempt++) {
            String[] files = FSDirectory.listAll(folder);
            String name = SegmentInfos.getLastCommitSegmentsFileName(files);
            if (name != null || Arrays.stream(files).noneMatch(IndexFileNames.CODEC_FILE_PATTERN.asMatchPredicate())) {
                return name;
            }
        }
        throw new CorruptIndexException("there are segments but no commit", folder.toString());
    }

    private void replace(@Nullable DirectoryReader newReader, @Nullable CommitId newId) {
        IOUtils.closeWhileHandlingException(reader);
        reader = newReader;
        id = newId;
    }
}
