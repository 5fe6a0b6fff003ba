package dev.chestnut.formats.types;

import com.google.common.base.Splitter;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import org.jspecify.annotations.Nullable;

/** Reads numbers as people write them. It runs on every cell, so it uses no regular expression and no exception. */
final class Numbers {
    /** Set in the traits of every number. */
    static final int NUMBER = 1;

    /** Written with a decimal mark or an exponent. */
    static final int DECIMAL = 1 << 1;

    static final int NOT_WHOLE = 1 << 2;
    static final int BEYOND_32_BITS = 1 << 3;
    static final int NEGATIVE = 1 << 4;

    /** Not written as it is stored. */
    static final int RESPELLED = 1 << 5;

    /** Has a point or a comma, so that its meaning depends on which is the decimal mark. */
    static final int MARKED = 1 << 6;

    /** Would lose something as a number: 00417, 10.0.0.1. */
    static final int CODE = 1 << 7;

    /** As likely a code as a number, unless the column has other signs of being numbers: +15550100, 12E4, 555 010. */
    static final int DOUBTFUL = 1 << 8;

    /** Has a currency sign, or is negative as accountants write it: (5) or 5-. */
    static final int MONEY = 1 << 9;

    /** Has digits after its decimal mark. */
    static final int FRACTION = 1 << 10;

    private static final char MINUS = '\u2212';

    /** Up to this length, a number with no exponent is within the limit on digits. */
    private static final int ALWAYS_STORABLE = Values.MAX_DIGITS - 4;

    private Numbers() {}

    /** The traits of a text read with this decimal mark, or 0 if it is then no number. */
    static int traits(String text, char mark) {
        int length = text.length();
        if (length == 0 || length > Values.MAX_DIGITS) {
            return 0;
        }
        char first = text.charAt(0);
        if (first == '(' && text.endsWith(")")) {
            int inner = length > 2 && text.charAt(1) != '(' ? traits(text.substring(1, length - 1), mark) : 0;
            return inner == 0 || (inner & NEGATIVE) != 0 ? 0 : inner | NEGATIVE | MONEY | RESPELLED;
        }
        int traits = first == '-'
                ? NEGATIVE
                : first == MINUS ? NEGATIVE | RESPELLED : first == '+' ? DOUBTFUL | RESPELLED : 0;
        int start = traits == 0 ? 0 : 1;
        int end = length;
        if (start < end && isCurrency(text.charAt(start))) {
            traits |= MONEY | RESPELLED;
            start += start + 1 < end && isSpace(text.charAt(start + 1)) ? 2 : 1;
            if (start < end && text.charAt(start) == '-' && isCurrency(first)) {
                traits |= NEGATIVE;
                start++;
            }
        } else if (traits == 0 && text.charAt(end - 1) == '-') {
            traits = NEGATIVE | MONEY | RESPELLED;
            end--;
        } else if (start < end && isCurrency(text.charAt(end - 1))) {
            traits |= MONEY | RESPELLED;
            end -= end - 2 > start && isSpace(text.charAt(end - 2)) ? 2 : 1;
        }
        int unsigned = start < end ? unsigned(text, start, end, mark) : 0;
        if (unsigned == 0) {
            return 0;
        }
        traits |= unsigned;
        if (length > ALWAYS_STORABLE && Values.parse(FieldType.FLOAT, respell(text, mark, traits)) == null) {
            return 0;
        }
        return (traits & BEYOND_32_BITS) == 0 && (traits & DECIMAL) == 0 ? traits : measure(text, mark, traits);
    }

    private static int unsigned(String text, int start, int end, char mark) {
        int at = digitsEnd(text, start, end);
        int digits = at - start;
        int traits = NUMBER;
        if (digits > 0 && at + 1 < end && isGrouping(text.charAt(at), mark) && isDigit(text.charAt(at + 1))) {
            char grouping = text.charAt(at);
            int groupsEnd = digits > 3 || text.charAt(start) == '0' ? -1 : groupsEnd(text, at, end, grouping);
            if (groupsEnd < 0) {
                return 0;
            }
            traits |= RESPELLED | (grouping == '.' || grouping == ',' ? MARKED : grouping == ' ' ? DOUBTFUL : 0);
            traits |= grouping == '.' && groupsEnd == end && groupsEnd - at == 12 && isAddress(text, start) ? CODE : 0;
            digits = groupsEnd - start;
            at = groupsEnd;
        } else if (digits > 1 && text.charAt(start) == '0') {
            traits |= CODE | RESPELLED;
        }
        traits |= digits > 9 ? BEYOND_32_BITS : 0;
        if (at < end && text.charAt(at) == mark) {
            int fractionEnd = digitsEnd(text, at + 1, end);
            boolean bare = fractionEnd == at + 1;
            if (bare && digits == 0) {
                return 0;
            }
            traits |= DECIMAL
                    | MARKED
                    | (bare ? DOUBTFUL : FRACTION)
                    | (mark != '.' || bare || digits == 0 ? RESPELLED : 0);
            for (at++; at < fractionEnd; at++) {
                traits |= text.charAt(at) == '0' ? 0 : NOT_WHOLE;
            }
        } else if (digits == 0) {
            return 0;
        }
        return at == end ? traits : withExponent(text, at, end, traits);
    }

    private static int withExponent(String text, int at, int end, int traits) {
        if ((text.charAt(at) != 'e' && text.charAt(at) != 'E') || at + 1 == end) {
            return 0;
        }
        boolean signed = text.charAt(at + 1) == '-' || text.charAt(at + 1) == '+';
        int start = at + (signed ? 2 : 1);
        if (start == end || end - start > 3 || digitsEnd(text, start, end) != end) {
            return 0;
        }
        // Its size is not known until it is worked out.
        return traits | DECIMAL | RESPELLED | BEYOND_32_BITS | (signed || (traits & FRACTION) != 0 ? 0 : DOUBTFUL);
    }

    /** Settles the size of a number that may be large. */
    private static int measure(String text, char mark, int traits) {
        if ((traits & BEYOND_32_BITS) == 0) {
            return traits;
        }
        if ((traits & (DECIMAL | RESPELLED)) == 0) {
            boolean fits = text.length() <= 11 && Long.parseLong(text) == (int) Long.parseLong(text);
            return fits ? traits & ~BEYOND_32_BITS : traits;
        }
        String plain = respell(text, mark, traits);
        if (Values.parse(FieldType.FLOAT, plain) == null) {
            return 0;
        }
        int size = Values.parse(FieldType.LONG, plain) == null
                ? NOT_WHOLE | BEYOND_32_BITS
                : Values.parse(FieldType.INTEGER, plain) == null ? BEYOND_32_BITS : 0;
        return (traits & ~(NOT_WHOLE | BEYOND_32_BITS)) | size;
    }

    /** Where groups of three digits end, or -1. India's groups of two may come before the last. */
    private static int groupsEnd(String text, int from, int end, char grouping) {
        int at = from;
        int size = 0;
        while (at + 1 < end && text.charAt(at) == grouping && isDigit(text.charAt(at + 1))) {
            int next = digitsEnd(text, at + 1, end);
            boolean indian = next - at - 1 == 2 && grouping == ',' && size != 3;
            size = next - at - 1;
            if (size != 3 && !indian) {
                return -1;
            }
            at = next;
        }
        return size == 3 ? at : -1;
    }

    private static boolean isAddress(String text, int start) {
        return Splitter.on('.')
                .splitToStream(text.substring(start))
                .allMatch(part -> part.length() < 3 || part.compareTo("255") <= 0);
    }

    /** The stored form of a number of this type, or null if the text is none. */
    static @Nullable String read(String text, char mark, FieldType type) {
        int traits = traits(text, mark);
        if (traits == 0 || (traits & excluded(type)) != 0) {
            return null;
        }
        if (isVerbatim(traits, type)) {
            return text;
        }
        Object value = Values.parse(type, respell(text, mark, traits));
        return value == null ? null : Values.text(value);
    }

    /** The traits that no number of this type has. */
    static int excluded(FieldType type) {
        return type == FieldType.FLOAT ? 0 : type == FieldType.LONG ? NOT_WHOLE : NOT_WHOLE | BEYOND_32_BITS;
    }

    static boolean isVerbatim(int traits, FieldType type) {
        return (traits & (type == FieldType.FLOAT ? RESPELLED : RESPELLED | DECIMAL)) == 0;
    }

    private static String respell(String text, char mark, int traits) {
        StringBuilder plain = new StringBuilder((traits & NEGATIVE) == 0 ? "" : "-");

        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean afterE = i > 0 && Character.toLowerCase(text.charAt(i - 1)) == 'e';
            if (c == mark) {
                plain.append('.');
            } else if (isDigit(c) || c == 'e' || c == 'E' || (afterE && c == '-')) {
                plain.append(c);
            }
        }
        return plain.toString();
    }

    private static int digitsEnd(String text, int from, int end) {
        int at = from;
        while (at < end && isDigit(text.charAt(at))) {
            at++;
        }
        return at;
    }

    static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isGrouping(char c, char mark) {
        return c != mark && (c == ',' || c == '.' || c == '\'' || c == '\u2019' || isSpace(c));
    }

    private static boolean isSpace(char c) {
        return c == ' ' || c == '\u00a0' || c == '\u202f' || c == '\u2009';
    }

    static boolean isCurrency(char c) {
        return c == '$' || (c > '\u00a0' && Character.getType(c) == Character.CURRENCY_SYMBOL);
    }
}
