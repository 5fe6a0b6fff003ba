package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.chestnut.core.read.MemoryBudget;
import java.io.IOException;
import java.io.InputStream;
import java.util.Collections;
import java.util.Locale;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Checks a workbook against the limits before its reader, which has none, sees it. Every part is unpacked once, since
 * the sizes that an archive states can be false.
 */
final class WorkbookArchive {
    /** The reader holds a workbook's table of texts in memory, where it takes up to three times its size. */
    private static final int MEMORY_PER_TEXT = 5;

    private static final int BYTES_PER_TEXT_BYTE = 3;
    private static final int MOST_COLUMN_LETTERS = "XFD".length();
    private static final int LONGEST_TAG = 1 << 16;
    private static final int DATA = 'D' << 24 | 'a' << 16 | 't' << 8 | 'a';
    private static final int MERGE_CELL = 'g' << 24 | 'e' << 16 | 'C' << 8 | 'e';
    private static final int DATE_TYPE = 't' << 24 | '=' << 16 | '"' << 8 | 'd';
    private static final int DATE_TYPE_IN_APOSTROPHES = 't' << 24 | '=' << 16 | '\'' << 8 | 'd';
    private static final int REFERENCE = ' ' << 16 | 'r' << 8 | '=';

    private final Content content;
    private final byte[] buffer = new byte[1 << 16];
    private long unpacked;
    private boolean hasStyles;
    private boolean mayHaveMerges;
    private boolean isStrict;

    private WorkbookArchive(Content content) {
        this.content = content;
    }

    static WorkbookArchive inspect(Content content) {
        WorkbookArchive archive = new WorkbookArchive(content);
        try (ZipFile zip = new ZipFile(content.path().toFile(), ISO_8859_1)) {
            if (zip.getEntry("[Content_Types].xml") == null || zip.getEntry("xl/workbook.bin") != null) {
                throw content.invalid("it is no .xlsx workbook. Save it as .xlsx or CSV.");
            }
            for (ZipEntry part : Collections.list(zip.entries())) {
                try (InputStream in = zip.getInputStream(part)) {
                    archive.inspect(part.getName().toLowerCase(Locale.ROOT), in);
                }
            }
        } catch (IOException e) {
            throw XlsxWorkbook.damaged(content, e);
        }
        return archive;
    }

    boolean hasStyles() {
        return hasStyles;
    }

    /** Whether it has the namespaces or the dates of Strict Open XML. */
    boolean isStrict() {
        return isStrict;
    }

    /** False spares a pass over the sheet, since merged cells are listed after its rows. */
    boolean mayHaveMerges() {
        return mayHaveMerges;
    }

    private void inspect(String name, InputStream part) throws IOException {
        hasStyles |= name.endsWith("/styles.xml");
        boolean held = name.endsWith("/sharedstrings.xml") || name.endsWith("/styles.xml");
        long mostHeld = Runtime.getRuntime().maxMemory() / MEMORY_PER_TEXT;
        boolean isSheet = name.contains("worksheets/") && name.endsWith(".xml");
        PartScan scan = isSheet ? new PartScan("ow") : name.endsWith("/sharedstrings.xml") ? new PartScan("si") : null;
        long size = 0;
        for (int count; (count = part.read(buffer)) > 0; ) {
            isStrict |= name.endsWith("/workbook.xml")
                    && new String(buffer, 0, count, ISO_8859_1).contains(StrictWorkbook.RELATIONSHIPS);
            size += count;
            unpacked += count;
            content.checkUnpacked(unpacked, content.size());
            if (held && size > mostHeld) {
                throw content.overLimit("its texts take more than " + (mostHeld >> 20)
                        + " MiB, a fifth of Java's memory. Save it as CSV, or give Java more with -Xmx.");
            }
            if (scan != null) {
                scan.scan(count);
            }
        }
        MemoryBudget.current()
                .expect(Math.min(Content.MOST_WORKING_BYTES, unpacked) + (held ? BYTES_PER_TEXT_BYTE * size : 0));
    }

    /** Follows a part's tags just far enough to see how large its rows or texts are, and how far out its cells. */
    private final class PartScan {
        private final int unit;
        private int lastBytes;
        private long unitBytes;
        private int tagBytes = -1;
        private int columnLetters = -1;
        private boolean closing;
        private boolean pastRows;

        /** {@code unit} is the last two letters of the tag that is measured. */
        PartScan(String unit) {
            this.unit = unit.charAt(0) << 8 | unit.charAt(1);
        }

        void scan(int count) {
            for (int i = 0; i < count; i++) {
                int c = buffer[i] & 0xff;
                unitBytes += pastRows ? 0 : 1;
                if (pastRows) {
                    mayHaveMerges |= lastBytes == MERGE_CELL;
                } else if (c == '<') {
                    tagBytes = 0;
                } else if (tagBytes >= 0) {
                    takeInTag(c);
                }
                lastBytes = lastBytes << 8 | c;
            }
            if (unitBytes > FileLimits.ROW_SIZE || tagBytes > LONGEST_TAG) {
                throw content.overLimit(
                        "it has a row larger than the limit of " + (FileLimits.ROW_SIZE >> 20) + " MiB.");
            }
        }

        private void takeInTag(int c) {
            closing = tagBytes++ == 0 ? c == '/' : closing;
            if (c <= '>' && (lastBytes & 0xffff) == unit) {
                unitBytes = 0;
            }
            isStrict |= (lastBytes == DATE_TYPE || lastBytes == DATE_TYPE_IN_APOSTROPHES) && (c == '"' || c == '\'');
            if (c == '>') {
                pastRows = closing && lastBytes == DATA;
                tagBytes = -1;
            }
            boolean letter = columnLetters >= 0 && Character.isLetter(c);
            columnLetters = letter ? columnLetters + 1 : (lastBytes & 0xffffff) == REFERENCE ? 0 : -1;
            if (columnLetters > MOST_COLUMN_LETTERS) {
                throw content.overLimit("it has a cell beyond the last column of a worksheet.");
            }
        }
    }
}
