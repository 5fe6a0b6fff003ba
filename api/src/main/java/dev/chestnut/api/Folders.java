package dev.chestnut.api;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds the files of a folder that is given as an {@link Input}: one table, written as Parquet in parts. */
public final class Folders {
    private static final byte[] MAGIC = {'P', 'A', 'R', '1'};

    private Folders() {}

    /** Their paths within the folder, with slashes and in order. Markers and checksums, such as _SUCCESS, are left out. */
    public static List<String> parts(Path folder) throws IOException {
        if (Files.isDirectory(folder.resolve("_delta_log")) || Files.isDirectory(folder.resolve("metadata"))) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    folder
                            + " is a Delta or Iceberg table, whose files hold old versions of rows too. Export it as Parquet.");
        }
        try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            Path root = folder.toRealPath();
            Map<Path, String> parts = new HashMap<>();
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                String path = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (!path.matches("(?s)(.*/)?(\\.|_[^=/]*(/|$)).*") && isParquet(file)) {
                    // A file that a link such as "latest" also leads to is read once, under its own path.
                    Path real = file.toRealPath();
                    parts.merge(real, path, (first, later) -> real.equals(root.resolve(later)) ? later : first);
                }
            }
            if (parts.isEmpty()) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        folder + " is a folder with no Parquet files. Name the files in it.");
            }
            return parts.values().stream().sorted().toList();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Hive gives its files no ending, and others end in .parq or .parquet.gzip. */
    private static boolean isParquet(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            return file.toString().endsWith(".parquet") || Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
        }
    }
}
