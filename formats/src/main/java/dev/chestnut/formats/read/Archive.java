package dev.chestnut.formats.read;

import com.google.common.base.Splitter;
import dev.chestnut.api.Folders;
import dev.chestnut.core.schema.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** The data files in a zip archive, or the Parquet files in a folder. */
final class Archive {
    private static final int MOST_FILES = 10_000;

    /** Files with the later endings count only where there are none with the earlier, since they may be a "read me". */
    private static final List<Set<String>> ENDINGS = List.of(
            Set.of("csv", "tsv", "tab", "json", "jsonl", "ndjson", "geojson", "parquet", "xlsx", "xlsm", "xls", "ods"),
            Set.of("xml"),
            Set.of("txt", "dat", "html", "htm", "mht", "mhtml", ""));

    /** Hidden files, Office's locks, and the markers and unfinished output of Spark's jobs. */
    private static final Pattern NO_DATA =
            Pattern.compile("(?s)(.*/)?(\\.[^./]|~\\$|__MACOSX/|_temporary/|_SUCCESS$|_(common_)?metadata$).*");

    private final Content content;
    private final List<String> paths;
    private final Map<String, Content> opened = new HashMap<>();
    private final Map<String, ZipEntry> entries = new HashMap<>();
    private final Set<String> parquetFiles = new HashSet<>();
    private long unpacked;

    Archive(Content content) {
        this.content = content;
        try {
            this.paths = content.isFolder() ? inFolder() : inZip();
        } catch (IOException e) {
            throw content.unreadable(e, 1);
        }
        if (paths.size() > MOST_FILES) {
            throw content.overLimit("it holds more than the limit of " + MOST_FILES + " files.");
        }
    }

    private List<String> inFolder() throws IOException {
        return Folders.parts(content.path());
    }

    private List<String> inZip() throws IOException {
        try (ZipFile zip = zip(content)) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                String path = entry.getName();
                if (entry.isDirectory() || NO_DATA.matcher(path).matches() || entries.size() > MOST_FILES) {
                    continue;
                }
                if (entries.put(path, entry) != null) {
                    throw content.invalid("it holds two files named " + ReadMessages.quote(path) + ". Zip them again.");
                }
                try (InputStream in = zip.getInputStream(entry)) {
                    if (FormatDetector.isParquet(in)) {
                        parquetFiles.add(path);
                    }
                }
            }
            return entries.keySet().stream().sorted().toList();
        }
    }

    /** Old archives have names in the code page of DOS, and don't say so. */
    static ZipFile zip(Content content) throws IOException {
        try {
            return new ZipFile(content.path().toFile());
        } catch (ZipException notUtf8) {
            return new ZipFile(content.path().toFile(), Charset.forName("IBM437"));
        }
    }

    /** The files that a path, a name or a pattern with stars stands for. */
    List<String> named(String given) {
        Pattern pattern = Pattern.compile("(.*/)?"
                + Splitter.on('*')
                        .splitToStream(Values.nfc(given))
                        .map(Pattern::quote)
                        .collect(Collectors.joining("[^/]*")));
        return paths.contains(given)
                ? List.of(given)
                : paths.stream()
                        .filter(path -> pattern.matcher(Values.nfc(path)).matches())
                        .toList();
    }

    List<String> dataFiles() {
        if (paths.stream().anyMatch(path -> path.matches("(.*/)?_delta_log/.*|(.*/)?metadata/.*\\.metadata\\.json"))) {
            throw content.invalid("it is a Delta or Iceberg table, whose files hold old versions of rows too."
                    + " Export it as Parquet.");
        }
        return ENDINGS.stream()
                .map(endings -> paths.stream()
                        .filter(path -> content.isFolder()
                                || endings.contains(
                                        parquetFiles.contains(path) ? "parquet" : FormatDetector.ending(name(path))))
                        .toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElseThrow(() -> content.invalid("it is a zip archive with no data file in it. If it is from Numbers,"
                        + " export it as .xlsx or CSV."));
    }

    private static String name(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /**
     * Two of a zip's files that seem to hold the same rows, or none: copies, or one name in two formats. Parquet files
     * in different folders are parts, which may well be equal.
     */
    List<String> twins(List<String> files) {
        Map<String, String> byStem = new HashMap<>();
        Map<List<Long>, String> byChecksum = new HashMap<>();
        for (String path : content.isFolder() ? List.<String>of() : files) {
            String named = byStem.put(name(path).replaceFirst("(?i)(?<=.)\\.\\w+(\\.gz)?$", ""), path);
            if (named != null && !name(named).equals(name(path))) {
                return List.of(named, path);
            }
            ZipEntry entry = Objects.requireNonNull(entries.get(path));
            String equal = byChecksum.put(List.of(entry.getSize(), entry.getCrc()), path);
            if (equal != null && !parquetFiles.contains(path)) {
                return List.of(equal, path);
            }
        }
        return List.of();
    }

    List<String> paths() {
        return paths;
    }

    /** One of its files, which is unpacked when it is first asked for, and is closed with the archive. */
    Content file(String path) {
        return opened.computeIfAbsent(path, wanted -> {
            try {
                return content.isFolder() ? content.member(path, content.path().resolve(path)) : unpack(path);
            } catch (IOException e) {
                throw content.unreadable(e, 1);
            }
        });
    }

    private Content unpack(String path) throws IOException {
        Path copy = InputCopies.create();
        try (ZipFile zip = zip(content)) {
            ZipEntry entry = zip.getEntry(path);
            if (entry == null) {
                throw new ZipException("no " + path);
            }
            try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32());
                    OutputStream out = Files.newOutputStream(copy)) {
                byte[] buffer = new byte[1 << 16];
                for (int count; (count = in.read(buffer)) >= 0; out.write(buffer, 0, count)) {
                    content.checkUnpacked(unpacked += count, content.size());
                }
                if (in.getChecksum().getValue() != entry.getCrc()) {
                    throw new ZipException("wrong checksum");
                }
            }
            // A packed file within the archive shares the archive's allowance, so that the two ratios don't multiply.
            long allowance = Math.max(
                    FileLimits.unpackedSize(content.size()) / paths.size(),
                    FileLimits.PACKING_RATIO * Math.min(content.size(), entry.getCompressedSize()));
            return content.unpackedMember(path, copy, allowance);
        } catch (IOException | RuntimeException e) {
            InputCopies.delete(copy);
            throw e;
        }
    }

    /** Whether a file of the folder was changed, added or removed. */
    boolean hasChanged() throws IOException {
        return !paths.equals(inFolder()) || opened.values().stream().anyMatch(Content::hasChanged);
    }

    void close() {
        opened.values().forEach(Content::close);
    }
}
