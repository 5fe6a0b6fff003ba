package dev.chestnut.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.ByteStreams;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

/** The files that arguments name. {@code -} is standard input. */
final class UserFiles {
    static final String STANDARD_INPUT = "-";

    private static final int MOST_TEXT_MEGABYTES = 64;
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private final Path workingFolder;
    private final Terminal terminal;

    UserFiles(Path workingFolder, Terminal terminal) {
        this.workingFolder = workingFolder;
        this.terminal = terminal;
    }

    /** Checked now, so that a slip in a name is told before any wait for the store. */
    Input input(String name) {
        if (name.equals(STANDARD_INPUT)) {
            if (terminal.canAsk()) {
                terminal.note("Reading standard input. Ctrl-D ends it.");
            }
            return Input.of("stdin", terminal.in());
        }
        Path path = workingFolder.resolve(name);
        if (!Files.exists(path)) {
            throw new ChestnutException(
                    ErrorCode.NOT_FOUND, "There is no file \"" + name + "\". Check its name and folder.");
        }
        if (!Files.isReadable(path)) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot read \"" + name + "\": permission is denied.");
        }
        return Input.of(path);
    }

    /** The whole of a small UTF-8 file, such as a schema. */
    String text(String name) throws IOException {
        int most = MOST_TEXT_MEGABYTES << 20;
        Input input = input(name);
        if (input instanceof Input.FromPath file && Files.isDirectory(file.path())) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "\"" + name + "\" is a folder. Name a file in it.");
        }
        byte[] bytes;
        try (InputStream stream =
                input instanceof Input.FromPath file ? Files.newInputStream(file.path()) : terminal.in()) {
            bytes = ByteStreams.limit(stream, most + 1L).readAllBytes();
        }
        if (bytes.length > most) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    input.name() + " is larger than " + MOST_TEXT_MEGABYTES + " MB. Is it the right file?");
        }
        try {
            String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
            return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            throw new ChestnutException(ErrorCode.INVALID_DATA, input.name() + " is not UTF-8. Save it as UTF-8.", e);
        }
    }

    /** A file to write, which must be none of the files that the command reads. */
    Path output(String option, String name, List<Input> inputs) throws IOException {
        if (name.isBlank()) {
            throw new UsageException(option + " is empty. Name a file, or leave it out.");
        }
        Path path = workingFolder.resolve(name);
        for (Input input : inputs) {
            // The source of an SQLite file's rows is its URI, and then the table.
            Path read = input.source().startsWith("file:")
                    ? Path.of(URI.create(input.source().replaceFirst("#.*", "")))
                    : Path.of("/dev/stdin");
            if (Files.isRegularFile(path) && Files.exists(read) && Files.isSameFile(read, path)) {
                throw new UsageException(option + " would overwrite the input, " + name + ". Name another file.");
            }
        }
        return path;
    }

    /** A name in the working folder that no file has: {@code stem.csv}, or else {@code stem-2.csv} and so on. */
    Path unusedCsv(String stem) {
        Path path = workingFolder.resolve(stem + ".csv");
        for (int number = 2; Files.exists(path, LinkOption.NOFOLLOW_LINKS); number++) {
            path = workingFolder.resolve(stem + "-" + number + ".csv");
        }
        return path;
    }

    /** Whether an argument is standard input, or a shell's name for a pipe. */
    static boolean isNameless(String name) {
        return name.matches("-|/dev/stdin|(/dev|/proc/self)/fd/\\d+");
    }

    /** A file's name without its endings. */
    static String stem(String fileName) {
        return fileName.replaceFirst("(?i)(?<=.)(\\.[^.]*)??(\\.gz)?$", "");
    }

    Path folder(String name) {
        if (name.isBlank()) {
            throw new UsageException("DIR is empty. Name a folder.");
        }
        return workingFolder.resolve(name);
    }
}
