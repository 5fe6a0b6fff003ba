package dev.chestnut.formats.types;

import com.google.common.base.CharMatcher;
import java.util.HexFormat;

/** Judges from a sample whether a column holds what people would type to find a row: names, titles, addresses. */
final class TextProfile {
    private static final int SAMPLED_IN_FULL = 1000;

    /** A prime, so that the sample doesn't keep step with a pattern in the rows. */
    private static final int THEN_ONE_IN = 61;

    private static final int LONGEST_PHRASE = 120;
    private static final int MOST_WORDS = 14;
    private static final int SHORTEST_HASH = 16;

    private long seen;
    private long sampled;
    private long typeable;
    private long prose;

    void add(String cell) {
        if (seen++ >= SAMPLED_IN_FULL && seen % THEN_ONE_IN != 0) {
            return;
        }
        sampled++;
        if (cell.length() > LONGEST_PHRASE || CharMatcher.is(' ').countIn(cell) >= MOST_WORDS) {
            prose++;
        } else if (cell.codePoints().anyMatch(Character::isLetter)
                && !isForMachines(cell)
                && !isValueOfAnotherType(cell)) {
            typeable++;
        }
    }

    boolean isTypedByPeople() {
        return 2 * typeable > sampled && 4 * prose <= sampled;
    }

    private static boolean isValueOfAnotherType(String cell) {
        return ColumnProfile.isBoolean(cell) || WrittenDate.parse(cell) != null;
    }

    private static boolean isForMachines(String cell) {
        boolean structured =
                (cell.startsWith("[") && cell.endsWith("]")) || (cell.startsWith("{") && cell.endsWith("}"));
        return structured || cell.contains("://") || (cell.length() >= SHORTEST_HASH && isHash(cell));
    }

    /** One word in which letters and digits keep taking turns, or that is all hexadecimal. */
    private static boolean isHash(String cell) {
        int turns = 0;
        boolean hexadecimal = true;
        for (int i = 0; i < cell.length(); i++) {
            char c = cell.charAt(i);
            if (c == ' ' || c == '@' || c > '~') {
                return false;
            }
            hexadecimal &= c == '-' || HexFormat.isHexDigit(c);
            turns += i > 0 && Numbers.isDigit(c) != Numbers.isDigit(cell.charAt(i - 1)) ? 1 : 0;
        }
        return hexadecimal || turns >= 5;
    }
}
