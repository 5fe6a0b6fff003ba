package dev.chestnut.formats.read;

/** The sizes past which a file is refused, so that no file can exhaust the memory or the disk. */
public final class FileLimits {
    /** Bytes of a row in a text file, and characters of a row in a workbook. */
    public static final int ROW_SIZE = 16 << 20;

    public static final int CELL_CHARACTERS = 4_000_000;
    public static final int HEADING_CHARACTERS = 10_000;
    public static final int COLUMNS = 4096;
    public static final int NESTING = 100;

    /** Of a number format, whose cost grows with the square of its length. Excel allows 255. */
    static final int FORMAT_CHARACTERS = 2000;

    /** Elements and attributes of one row of XML, which is held as a tree. */
    static final int XML_PARTS = 200_000;

    /** Rows of a header or a footer, which are held in memory. */
    static final int MARGIN_ROWS = 1000;

    static final int PACKING_RATIO = 500;
    private static final long ALWAYS_UNPACKED = 256L << 20;

    /** Less than is always unpacked, since a few hundred bytes can ask for all of it. */
    private static final long ALWAYS_EXPANDED = 32L << 20;

    private FileLimits() {}

    static long expandedSize(long size) {
        return Math.max(ALWAYS_EXPANDED, size * PACKING_RATIO);
    }

    static long unpackedSize(long packedSize) {
        return Math.max(ALWAYS_UNPACKED, packedSize * PACKING_RATIO);
    }
}
