package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.Objects;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes, which can be read many times, unpacked and decoded. */
final class Content implements AutoCloseable {
    private static final int BUFFER = 1 << 16;
    private static final int PROBED_BYTES = 1 << 20;

    /** A noncharacter, which stands for undecodable bytes while their line is sought. */
    private static final char UNDECODABLE = '\uFFFF';

    private final String name;
    private final Path path;
    private final boolean temporary;

    private final Stamp stamp;
    private final boolean gzipped;
    private @Nullable Charset encoding;
    private long position;
    private long sinceRowStart;

    private record Stamp(
            long size, FileTime modified, @Nullable Object fileKey) {
        static Stamp of(Path path) throws IOException {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            return new Stamp(attributes.size(), attributes.lastModifiedTime(), attributes.fileKey());
        }
    }

    private Content(String name, Path path, boolean temporary, @Nullable Charset encoding) throws IOException {
        this.name = name;
        this.path = path;
        this.temporary = temporary;
        this.encoding = encoding;
        this.stamp = Stamp.of(path);
        try (InputStream in = Files.newInputStream(path)) {
            this.gzipped = in.read() == 0x1f && in.read() == 0x8b;
        }
    }

    static Content of(Input input, @Nullable String encodingName) {
        Charset encoding = encodingName == null ? null : charset(encodingName);
        String name = input.name().equals("-") ? "standard input" : input.name();
        try {
            return switch (input) {
                case Input.FromStream stream -> spool(name, stream.bytes(), encoding);
                case Input.FromPath file -> of(name, file.path(), encoding);
            };
        } catch (NoSuchFileException e) {
            throw new ChestnutException(ErrorCode.NOT_FOUND, "There is no file " + e.getFile() + ".", e);
        } catch (AccessDeniedException e) {
            throw new ChestnutException(ErrorCode.FORBIDDEN, "No permission to open " + e.getFile() + ".", e);
        } catch (IOException e) {
            throw new ChestnutException(ErrorCode.UNAVAILABLE, "Cannot read " + name + ": " + e.getMessage(), e);
        }
    }

    private static Content of(String name, Path path, @Nullable Charset encoding) throws IOException {
        if (Files.isDirectory(path)) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, path + " is a folder. Name the files in it.");
        }
        if (Files.isRegularFile(path)) {
            return new Content(name, path, false, encoding);
        }
        try (InputStream pipe = Files.newInputStream(path)) {
            return spool(name, pipe, encoding);
        }
    }

    private static Content spool(String name, InputStream bytes, @Nullable Charset encoding) throws IOException {
        Path copy = Files.createTempFile("chestnut-input", null);
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                bytes.transferTo(out);
            }
            return new Content(name, copy, true, encoding);
        } catch (IOException | RuntimeException e) {
            Files.deleteIfExists(copy);
            throw e;
        }
    }

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException unknown) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "There is no encoding " + Wording.quote(name)
                            + ". Give --encoding a name such as windows-1252, utf-16le or shift_jis.",
                    unknown);
        }
    }

    String name() {
        return name;
    }

    Path path() {
        return path;
    }

    long size() {
        return stamp.size();
    }

    /** How far the latest pass has come through the bytes on disk. */
    long position() {
        return position;
    }

    boolean isGzipped() {
        return gzipped;
    }

    boolean hasChanged() {
        try {
            return !stamp.equals(Stamp.of(path));
        } catch (IOException gone) {
            return true;
        }
    }

    /** Readers call this between rows. Reading more than a row's limit without it fails. */
    void startRow() {
        sinceRowStart = 0;
    }

    InputStream bytes() throws IOException {
        position = 0;
        sinceRowStart = 0;
        InputStream stored = new Metered(Files.newInputStream(path), count -> position += count);
        long[] unpacked = {0};
        try {
            return new Metered(gzipped ? new GZIPInputStream(stored, BUFFER) : stored, count -> {
                checkUnpacked(unpacked[0] += count, position);
                if ((sinceRowStart += count) > Limits.ROW_SIZE + BUFFER) {
                    throw new RowTooLarge();
                }
            });
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    /** The text, in the encoding that its byte-order mark names, or else the given one, or else UTF-8. */
    Reader text() throws IOException {
        return decode(CodingErrorAction.REPORT);
    }

    /** Reads the text in this encoding from now on, unless it is UTF-8 or has a byte-order mark. Says whether it does. */
    boolean fallBackOn(String encodingName) {
        if (isSoundByDefault()) {
            return false;
        }
        encoding = charset(encodingName);
        return true;
    }

    private boolean isSoundByDefault() {
        // UTF-16 without a byte-order mark can be valid UTF-8, in which every other character is NUL.
        if (sample(2).indexOf(0) >= 0) {
            return false;
        }
        try (Reader text = text()) {
            while (text.skip(BUFFER) > 0) {
                startRow();
            }
            return true;
        } catch (CharacterCodingException undecodable) {
            return false;
        } catch (IOException e) {
            throw unreadable(e, 1);
        }
    }

    /** The text of a file that names its own encoding. One that the user gave still comes first. */
    Reader text(String declaredEncoding) throws IOException {
        encoding = encoding != null ? encoding : charset(declaredEncoding);
        return text();
    }

    private Reader decode(CodingErrorAction onError) throws IOException {
        BOMInputStream in = BOMInputStream.builder()
                .setInputStream(bytes())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset =
                in.hasBOM() ? Charset.forName(in.getBOMCharsetName()) : Objects.requireNonNullElse(encoding, UTF_8);
        CharsetDecoder decoder = charset.newDecoder().replaceWith(String.valueOf(UNDECODABLE));
        return new InputStreamReader(in, decoder.onMalformedInput(onError).onUnmappableCharacter(onError));
    }

    /** The start of the text. Bytes that can't be decoded are left for a real pass to report. */
    String sample(int length) {
        try (Reader text = decode(CodingErrorAction.REPLACE)) {
            char[] start = new char[length];
            return new String(start, 0, IOUtils.read(text, start));
        } catch (IOException e) {
            throw unreadable(e, 1);
        }
    }

    /** Unpacks the start of a gzipped file, which finds one that is past the limit far sooner than parsing it would. */
    void probePacking() {
        try (InputStream in = bytes()) {
            byte[] discarded = new byte[BUFFER];
            while (position < PROBED_BYTES && in.read(discarded) >= 0) {
                startRow();
            }
        } catch (IOException e) {
            throw unreadable(e, 1);
        }
    }

    /** An unpacked copy, for a format that is not read from start to end. */
    Content unpack() {
        try (InputStream in = new Metered(bytes(), count -> startRow())) {
            return spool(name, in, encoding);
        } catch (IOException e) {
            throw unreadable(e, 1);
        }
    }

    void checkUnpacked(long unpacked, long packed) {
        if (unpacked > Limits.unpackedSize(packed)) {
            throw overLimit("it unpacks to more than " + Limits.PACKING_RATIO
                    + " times its size. If it is sound, unpack it first or save it as CSV.");
        }
    }

    void checkColumns(int columns, long line) {
        if (columns > Limits.COLUMNS) {
            throw overLimit("line " + line + " brings it past the limit of " + Limits.COLUMNS + " columns.");
        }
    }

    void checkHeading(String heading, long line) {
        if (heading.length() > Limits.HEADING_CHARACTERS) {
            throw overLimit("line " + line + " has a heading longer than the limit of " + Limits.HEADING_CHARACTERS
                    + " characters.");
        }
    }

    ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_DATA, name + ": " + message);
    }

    ChestnutException overLimit(String message) {
        return new ChestnutException(ErrorCode.LIMIT_EXCEEDED, name + ": " + message);
    }

    /** Explains a failure to get the bytes or the text, near a line. */
    ChestnutException unreadable(Exception failure, long line) {
        return switch (Throwables.getRootCause(failure)) {
            case ChestnutException explained -> explained;
            case RowTooLarge large ->
                overLimit("the row at line " + line + " is larger than the limit of " + (Limits.ROW_SIZE >> 20)
                        + " MiB, or opens a quote that is never closed.");
            case CharacterCodingException undecodable ->
                invalid("line " + firstUndecodableLine() + " is not "
                        + Objects.requireNonNullElse(encoding, UTF_8).name()
                        + " text. Name its encoding with --encoding, such as --encoding windows-1252.");
            case EOFException cut -> invalid("it is cut short. Copy or download it again.");
            case ZipException damaged -> invalid("its packing is damaged. Copy or download it again.");
            case Throwable other ->
                new ChestnutException(
                        ErrorCode.UNAVAILABLE,
                        "Cannot read " + name + ": " + Wording.firstLine(other.getMessage()),
                        failure);
        };
    }

    private long firstUndecodableLine() {
        long line = 1;
        try (Reader text = new BufferedReader(decode(CodingErrorAction.REPLACE))) {
            for (int previous = 0, c; (c = text.read()) >= 0 && c != UNDECODABLE; previous = c) {
                startRow();
                line += c == '\r' || (c == '\n' && previous != '\r') ? 1 : 0;
            }
            return line;
        } catch (IOException e) {
            throw unreadable(e, line);
        }
    }

    /** Closes something that was only read from. */
    void release(AutoCloseable reader) {
        try {
            reader.close();
        } catch (Exception e) {
            throw unreadable(e, 1);
        }
    }

    @Override
    public void close() {
        if (temporary) {
            release(() -> Files.deleteIfExists(path));
        }
    }

    private static final class RowTooLarge extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private interface Meter {
        void add(int count) throws IOException;
    }

    private static final class Metered extends ProxyInputStream {
        private final Meter meter;

        Metered(InputStream in, Meter meter) {
            super(in);
            this.meter = meter;
        }

        @Override
        protected void afterRead(int count) throws IOException {
            meter.add(Math.max(count, 0));
        }
    }
}
