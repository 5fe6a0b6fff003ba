package dev.chestnut.embeddings;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.TreeMap;
import java.util.UUID;

/** The per-user cache. Any number of processes share it, and any of it may be deleted between runs. */
record Cache(Path root) {

    Path models() {
        return root.resolve("models");
    }

    /** Writes a file's bytes. */
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Fills a folder with whatever it lacks. */
    @FunctionalInterface
    interface Filling {
        void fill(Path folder) throws IOException;
    }

    /** A folder of files that are made here. If the cache can't take them, they are made again for each process. */
    Path filled(String name, List<String> files, Filling filling) throws IOException {
        try {
            Path folder = root.resolve(name).toAbsolutePath();
            filling.fill(folder);
            return folder;
        } catch (IOException readOnly) {
            Path temporary = Files.createTempDirectory("chestnut-");
            temporary.toFile().deleteOnExit();
            files.forEach(file -> temporary.resolve(file).toFile().deleteOnExit());
            filling.fill(temporary);
            return temporary;
        }
    }

    /** A file's SHA-256, worked out again only when the file system says that the file has changed. */
    String sha256(Path file) throws IOException {
        boolean unix = file.getFileSystem().supportedFileAttributeViews().contains("unix");
        var stamp = Files.readAttributes(file, unix ? "unix:size,lastModifiedTime,ctime" : "size,lastModifiedTime");
        String key = file.toAbsolutePath() + " " + new TreeMap<>(stamp);
        Path memo = root.resolve("digests").resolve(sha256(key));
        if (Files.isReadable(memo)) {
            return Files.readString(memo);
        }
        String digest = digest(file);
        try {
            writeWhole(out -> out.write(digest.getBytes(UTF_8)), memo);
        } catch (IOException readOnly) {
            // The next start only has to hash the file again.
        }
        return digest;
    }

    static String sha256(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString();
    }

    static String digest(Path file) throws IOException {
        return MoreFiles.asByteSource(file).hash(Hashing.sha256()).toString();
    }

    /** Writes a file so that no process, even after a crash, sees a part of it. */
    static void writeWhole(Content content, Path file) throws IOException {
        Files.createDirectories(file.getParent());
        Path partial = file.resolveSibling(UUID.randomUUID() + ".partial");
        try {
            try (FileChannel out = FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                content.writeTo(Channels.newOutputStream(out));
                out.force(true);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(partial);
        }
    }
}
