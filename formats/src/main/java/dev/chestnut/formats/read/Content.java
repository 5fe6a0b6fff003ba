package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.core.read.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes, which can be read many times, unpacked and decoded. Or a folder, which is read only as an archive. */
public final class Content implements AutoCloseable {
    private static final int BUFFER = 1 << 16;
    /** Rows are read in batches, so a larger file takes no more memory than this. */
    static final long MOST_WORKING_BYTES = 24 << 20;

    private static final int WORKING_BYTES_PER_BYTE = 32;
    private static final int PROBED_BYTES = 1 << 20;

    /** What a merge takes in memory, times the five by which it must fit there. */
    private static final int MEMORY_PER_MERGE = 200;

    private final String name;
    private final Path path;
    private final boolean temporary;

    private final Stamp stamp;
    private final boolean isFolder;
    private final boolean gzipped;
    private final Decoding decoding;
    private @Nullable String earlierEncoding;
    private @Nullable Archive archive;
    private @Nullable Content unpackedCopy;
    private @Nullable Content rewritten;
    private long mostUnpacked = Long.MAX_VALUE;
    private boolean isMember;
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
        this.decoding = new Decoding(this, encoding);
        this.stamp = Stamp.of(path);
        this.isFolder = Files.isDirectory(path);
        try (InputStream in = isFolder ? InputStream.nullInputStream() : Files.newInputStream(path)) {
            this.gzipped = in.read() == 0x1f && in.read() == 0x8b;
        }
    }

    static Content of(Input input, @Nullable String encodingName) {
        Charset encoding = encodingName == null ? null : Decoding.charset(encodingName);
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
        if (Files.isRegularFile(path) || Files.isDirectory(path)) {
            return new Content(name, path, false, encoding);
        }
        try (InputStream pipe = Files.newInputStream(path)) {
            return spool(name, pipe, encoding);
        }
    }

    private static Content spool(String name, InputStream bytes, @Nullable Charset encoding) throws IOException {
        return spool(name, bytes::transferTo, encoding);
    }

    private static Content spool(String name, Rewriting bytes, @Nullable Charset encoding) throws IOException {
        Path copy = InputCopies.create();
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                bytes.write(out);
            }
            return new Content(name, copy, true, encoding);
        } catch (IOException | RuntimeException e) {
            InputCopies.delete(copy);
            throw e;
        }
    }

    /** Reserves the memory that passes over it take. */
    void expectPasses() {
        MemoryBudget.current()
                .expect(
                        gzipped || FormatDetector.isArchive(this)
                                ? MOST_WORKING_BYTES
                                : Math.min(MOST_WORKING_BYTES, WORKING_BYTES_PER_BYTE * size()));
    }

    /** Refuses a file that its reader would hold in more than half of the memory, and otherwise reserves that. */
    public void expectHeld(long bytes, int memoryPerByte) {
        long most = Runtime.getRuntime().maxMemory() / 2 / memoryPerByte;
        if (bytes > most) {
            throw overLimit("a file of its format is read whole, and Java's memory allows " + (most >> 20)
                    + " MiB. Save it as .xlsx or CSV, or give Java more with -Xmx.");
        }
        MemoryBudget.current().expect(bytes * memoryPerByte);
    }

    boolean isFolder() {
        return isFolder;
    }

    /** Whether it is of a format that is no text, and is not read from start to end. */
    public boolean isBinary() {
        return FormatDetector.isBinary(this);
    }

    /** A part of a workbook that is a zip archive, unpacked within the limits. */
    public Content part(String pathWithin) {
        return archive().file(pathWithin);
    }

    interface Rewriting {
        void write(OutputStream out) throws IOException;
    }

    /** A rewritten copy, which is removed when this is closed. */
    Content rewritten(Rewriting rewriting) throws IOException {
        if (rewritten == null) {
            rewritten = spool(name, rewriting, encoding());
        }
        return rewritten;
    }

    /** Whether it is a file in an archive or a folder. */
    boolean isMember() {
        return isMember;
    }

    Archive archive() {
        archive = archive == null ? new Archive(this) : archive;
        return archive;
    }

    Content member(String pathWithin, Path file) throws IOException {
        return adopt(new Content(name + "/" + pathWithin, file, false, encoding()));
    }

    /** A member whose temporary file goes with it, and which may itself unpack to so many bytes. */
    Content unpackedMember(String pathWithin, Path copy, long allowance) throws IOException {
        Content member = new Content(name + "/" + pathWithin, copy, true, encoding());
        member.mostUnpacked = allowance;
        return adopt(member);
    }

    private Content adopt(Content member) {
        member.isMember = true;
        if (earlierEncoding != null) {
            member.fallBackOn(earlierEncoding);
        }
        return member;
    }

    /** For a reader that doesn't go through {@link #bytes}: how much of the pass is done, from 0 to 1. */
    public void advanceTo(double share) {
        position = (long) (share * size());
    }

    public String name() {
        return name;
    }

    public Path path() {
        return path;
    }

    public long size() {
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
            return isFolder ? archive().hasChanged() : !stamp.equals(Stamp.of(path));
        } catch (IOException | ChestnutException gone) {
            return true;
        }
    }

    /** Readers call this between rows. Reading more than a row's limit without it fails. */
    public void startRow() {
        sinceRowStart = 0;
    }

    public InputStream bytes() throws IOException {
        position = 0;
        sinceRowStart = 0;
        InputStream stored = new Metered(Files.newInputStream(path), count -> position += count);
        long[] unpacked = {0};
        try {
            return new Metered(gzipped ? new GZIPInputStream(stored, BUFFER) : stored, count -> {
                checkUnpacked(unpacked[0] += count, position);
                if ((sinceRowStart += count) > FileLimits.ROW_SIZE + BUFFER) {
                    throw new ReadFailures.RowTooLarge();
                }
            });
        } catch (IOException e) {
            stored.close();
            throw e;
        }
    }

    /** The text, in the encoding that its byte-order mark names, or else the given one, or else UTF-8. */
    public Reader text() throws IOException {
        return decoding.text();
    }

    /** Reads the text in this encoding from now on, unless it is UTF-8 or has a byte-order mark. Says whether it does. */
    boolean fallBackOn(String encodingName) {
        earlierEncoding = encodingName;
        return !isFolder && !FormatDetector.isBinary(this) && decoding.fallBackOn(encodingName);
    }

    /** The encoding that the user gave, if any. */
    public @Nullable Charset encoding() {
        return decoding.encoding();
    }

    /** The text of a file that names its own encoding. One that the user gave still comes first. */
    public Reader text(String declaredEncoding) throws IOException {
        return decoding.text(declaredEncoding);
    }

    /** The start of the text. Bytes that can't be decoded are left for a real pass to report. */
    public String sample(int length) {
        return decoding.sample(length);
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

    /** This or, if it is gzipped and of a format that is not read from start to end, an unpacked copy that goes with it. */
    Content seekable() {
        if (unpackedCopy == null && gzipped && FormatDetector.isBinary(this)) {
            try (InputStream in = new Metered(bytes(), count -> startRow())) {
                unpackedCopy = spool(name, in, encoding());
            } catch (IOException e) {
                throw unreadable(e, 1);
            }
            unpackedCopy.mostUnpacked = Math.min(mostUnpacked, FileLimits.unpackedSize(size()));
            unpackedCopy.isMember = isMember;
            unpackedCopy.earlierEncoding = earlierEncoding;
        }
        return unpackedCopy == null ? this : unpackedCopy;
    }

    public void checkUnpacked(long unpacked, long packed) {
        if (unpacked > Math.min(mostUnpacked, FileLimits.unpackedSize(packed))) {
            throw overLimit("it unpacks to more than " + FileLimits.PACKING_RATIO
                    + " times its size. If it is sound, unpack it first or save it as CSV.");
        }
    }

    long mostExpanded() {
        return Math.min(mostUnpacked, FileLimits.expandedSize(size()));
    }

    public void checkRowSize(long characters, long line) {
        if (characters > FileLimits.ROW_SIZE) {
            throw overLimit("row " + line + " is larger than the limit of " + (FileLimits.ROW_SIZE >> 20) + " MiB.");
        }
    }

    public void checkColumns(int columns, long line) {
        if (columns > FileLimits.COLUMNS) {
            throw overLimit("line " + line + " brings it past the limit of " + FileLimits.COLUMNS + " columns.");
        }
    }

    public void checkMerges(long merges) {
        long most = Runtime.getRuntime().maxMemory() / MEMORY_PER_MERGE;
        if (merges > most) {
            throw overLimit(
                    "it has more than " + most + " merged cells. Save it as CSV, or give Java more memory with -Xmx.");
        }
    }

    public void checkHeading(String heading, long line) {
        if (heading.length() > FileLimits.HEADING_CHARACTERS) {
            throw overLimit("line " + line + " has a heading longer than the limit of " + FileLimits.HEADING_CHARACTERS
                    + " characters.");
        }
    }

    public ChestnutException invalid(String message) {
        return new ChestnutException(ErrorCode.INVALID_DATA, name + ": " + message);
    }

    /** Explains, in one line, why a library could not read it as {@code what}. */
    public ChestnutException damaged(String what, Throwable cause, String advice) {
        return ReadFailures.damaged(this, what, cause, advice);
    }

    public ChestnutException overLimit(String message) {
        return new ChestnutException(ErrorCode.LIMIT_EXCEEDED, name + ": " + message);
    }

    /** Explains a failure to get the bytes or the text, near a line. */
    public ChestnutException unreadable(Exception failure, long line) {
        return ReadFailures.unreadable(this, failure, line);
    }

    Decoding decoding() {
        return decoding;
    }

    /** Closes something that was only read from. */
    public void release(AutoCloseable reader) {
        try {
            reader.close();
        } catch (Exception e) {
            throw unreadable(e, 1);
        }
    }

    @Override
    public void close() {
        if (archive != null) {
            archive.close();
        }
        if (unpackedCopy != null) {
            unpackedCopy.close();
        }
        if (rewritten != null) {
            rewritten.close();
        }
        if (temporary) {
            release(() -> InputCopies.delete(path));
        }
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
