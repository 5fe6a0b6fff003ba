package dev.chestnut.cli.output;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.zip.GZIPOutputStream;

/** A file that is written whole or not at all: under another name first, and then moved into place. */
public record OutputFile(Path path) {
    private static final String GZIP_ENDING = ".gz";

    /** The format that the name's ending asks for. */
    public Optional<FileFormat> format() {
        String name = gzipped() ? name().substring(0, name().length() - GZIP_ENDING.length()) : name();
        return Optional.ofNullable(
                switch (name.substring(Math.max(name.lastIndexOf('.'), 0))) {
                    case ".csv" -> FileFormat.CSV;
                    case ".tsv" -> FileFormat.TSV;
                    case ".json" -> FileFormat.JSON;
                    case ".jsonl", ".ndjson" -> FileFormat.JSONL;
                    case ".xlsx" -> FileFormat.XLSX;
                    case ".parquet" -> FileFormat.PARQUET;
                    default -> null;
                });
    }

    /** Runs the writer, and returns what it does. If it fails, a file that was there is left as it was. */
    public <T> T write(Function<OutputStream, T> writer) {
        try {
            if (Files.isDirectory(path)) {
                throw cannotWrite("it is a folder. Name a file in it");
            }
            if (!Files.exists(path)) {
                return replace(path.toAbsolutePath(), writer);
            }
            if (!Files.isWritable(path)) {
                throw new AccessDeniedException(path.toString());
            }
            if (Files.isRegularFile(path)) {
                return replace(path.toRealPath(), writer);
            }
            // A pipe or a device is written to, never replaced.
            try (OutputStream out = Files.newOutputStream(path)) {
                return encode(out, writer);
            }
        } catch (AccessDeniedException e) {
            throw cannotWrite("permission is denied. Choose another place");
        } catch (IOException e) {
            throw cannotWrite(String.valueOf(e.getMessage()));
        }
    }

    private <T> T replace(Path target, Function<OutputStream, T> writer) throws IOException {
        Path draft = target.resolveSibling(".chestnut-" + UUID.randomUUID() + ".part");
        if (!Files.isDirectory(target.resolveSibling(""))) {
            throw cannotWrite("its folder does not exist. Create that first");
        }
        draft.toFile().deleteOnExit();
        try {
            T result;
            try (FileChannel file = FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                if (Files.exists(target) && Files.getFileAttributeView(target, PosixFileAttributeView.class) != null) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
                }
                result = encode(Channels.newOutputStream(file), writer);
                file.force(false);
            }
            Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            return result;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private <T> T encode(OutputStream file, Function<OutputStream, T> writer) throws IOException {
        OutputStream encoded = gzipped() ? new GZIPOutputStream(file, 1 << 16) : file;
        OutputStream buffered = new BufferedOutputStream(encoded, 1 << 16);
        T result = writer.apply(buffered);
        buffered.flush();
        if (encoded instanceof GZIPOutputStream gzip) {
            gzip.finish();
        }
        return result;
    }

    private boolean gzipped() {
        return name().endsWith(GZIP_ENDING);
    }

    private String name() {
        return String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
    }

    private ChestnutException cannotWrite(String reason) {
        return new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot write " + path + ": " + reason + ".");
    }
}
