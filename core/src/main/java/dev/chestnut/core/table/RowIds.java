package dev.chestnut.core.table;

import com.google.common.base.Splitter;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Makes row ids, whose plain text order is the order that people expect of rows: keys that are whole numbers by size,
 * other keys as text, and rows without a key as they were loaded.
 *
 * <p>An id depends on the key's text and not on its type, so widening a key from integer to string keeps every id.
 */
public final class RowIds {
    // Control characters sort before all text. A key that holds one has it escaped.
    private static final char SEPARATOR = '\1';
    private static final char NUMBER = '\2';
    private static final char POSITION = '\3';
    private static final char ESCAPE = '\4';
    private static final int LONGEST_NUMBER = 'z' - '0';
    private static final int ORDINAL_DIGITS = 14;
    private static final int POSITION_DIGITS = 10;

    private RowIds() {}

    /** The id of a row with a key, from the {@link Values#identity} of each key field. */
    public static String ofKey(List<String> parts) {
        StringBuilder id = new StringBuilder();
        for (String part : parts) {
            if (!id.isEmpty()) {
                id.append(SEPARATOR);
            }
            if (isNumber(part)) {
                id.append(NUMBER).append((char) ('0' + part.length())).append(part);
                continue;
            }
            for (int i = 0; i < part.length(); i++) {
                char c = part.charAt(i);
                if (c <= ESCAPE) {
                    id.append(ESCAPE).append((char) ('0' + c));
                } else {
                    id.append(c);
                }
            }
        }
        return id.toString();
    }

    /** The id that these cells have under a key, or null if one of its fields is absent, empty or of another type. */
    public static @Nullable String ofKey(List<Column> key, Map<String, String> cells) {
        List<String> parts = new ArrayList<>(key.size());
        for (Column column : key) {
            String text = cells.get(column.storage());
            Object value = text == null || text.isEmpty() ? null : Values.parse(column.type(), text);
            if (value == null) {
                return null;
            }
            parts.add(Values.identity(value));
        }
        return ofKey(parts);
    }

    /**
     * The id of a row without a key.
     *
     * @param ordinal orders the files and messages by when each was first loaded
     * @param digest of all the rows of its file or message
     */
    public static String ofPosition(long ordinal, String digest, long position) {
        return POSITION + hex(ordinal, ORDINAL_DIGITS) + digest + hex(position, POSITION_DIGITS);
    }

    /** What the ids of all the rows of one file or message start with. Any other id is returned whole. */
    public static String originOf(String id) {
        return id.charAt(0) == POSITION ? id.substring(0, id.length() - POSITION_DIGITS) : id;
    }

    /** An id that sorts after all those of a row's file or message, and before the next one's. */
    public static String endOfOrigin(String id) {
        return id.charAt(0) == POSITION ? originOf(id) + "f".repeat(POSITION_DIGITS) : id;
    }

    /** Whether an id holds one of the marks made here, and so is more than a key's plain text. */
    public static boolean isMarked(String id) {
        return id.chars().anyMatch(c -> c >= SEPARATOR && c <= ESCAPE);
    }

    /** An id as users see it in {@code _id}: the key, a JSON list of a composite key, or digest and position. */
    public static String display(String id) {
        if (id.charAt(0) == POSITION) {
            int digestEnd = id.length() - POSITION_DIGITS;
            return id.substring(1 + ORDINAL_DIGITS, digestEnd) + "-" + Long.parseLong(id.substring(digestEnd), 16);
        }
        List<String> parts =
                Splitter.on(SEPARATOR).splitToStream(id).map(RowIds::plain).toList();
        return parts.size() == 1 ? parts.getFirst() : Json.write(parts);
    }

    private static String plain(String part) {
        if (!part.isEmpty() && part.charAt(0) == NUMBER) {
            return part.substring(2);
        }
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < part.length(); i++) {
            char c = part.charAt(i);
            text.append(c == ESCAPE ? (char) (part.charAt(++i) - '0') : c);
        }
        return text.toString();
    }

    private static boolean isNumber(String text) {
        if (text.isEmpty() || text.length() > LONGEST_NUMBER || (text.length() > 1 && text.charAt(0) == '0')) {
            return false;
        }
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) < '0' || text.charAt(i) > '9') {
                return false;
            }
        }
        return true;
    }

    private static String hex(long number, int digits) {
        return HexFormat.of().toHexDigits(number, digits);
    }
}
