package dev.chestnut.local.lucene;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.IOUtils;

/** Copies the last commit of an index that another process may be writing. */
public final class CommitCopy {
    private static final int ATTEMPTS = 5;

    private CommitCopy() {}

    /** Copies nothing if the index is damaged or has been dropped: it can be rebuilt from the rows. */
    public static void copy(Path from, Path to) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS && Files.isDirectory(from); attempt++) {
            Map<String, IndexInput> files = new HashMap<>();
            try (Directory source = FSDirectory.open(from)) {
                if (openCommit(source, files)) {
                    write(files, to);
                    return;
                }
            } finally {
                IOUtils.closeWhileHandlingException(files.values());
            }
        }
    }

    /** Once the files are open, a newer commit may delete them. False if one did so first, or they are not whole. */
    private static boolean openCommit(Directory source, Map<String, IndexInput> files) {
        try {
            for (String name : SegmentInfos.readLatestCommit(source).files(true)) {
                // Lucene lets its commit file be opened only to be read once.
                files.put(
                        name,
                        source.openInput(name, name.startsWith("segments") ? IOContext.READONCE : IOContext.DEFAULT));
            }
            for (IndexInput file : files.values()) {
                CodecUtil.checksumEntireFile(file);
            }
            return true;
        } catch (IOException unreadable) {
            return false;
        }
    }

    private static void write(Map<String, IndexInput> files, Path to) throws IOException {
        try (Directory target = FSDirectory.open(to)) {
            for (Map.Entry<String, IndexInput> file : files.entrySet()) {
                try (IndexOutput out = target.createOutput(file.getKey(), IOContext.DEFAULT)) {
                    out.copyBytes(file.getValue(), file.getValue().length());
                }
            }
            target.sync(files.keySet());
            target.syncMetaData();
        }
    }
}
