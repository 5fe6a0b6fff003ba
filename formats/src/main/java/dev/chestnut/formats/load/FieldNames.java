package dev.chestnut.formats.load;

import com.anyascii.AnyAscii;
import com.google.common.base.CharMatcher;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.formats.types.Heading;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Makes names that GraphQL accepts from headings and file names. */
public final class FieldNames {
    private static final int LONGEST = 120;
    private static final Set<String> RESERVED = Set.of("and", "or", "not");

    /** Between the words of streetName and HTTPStatus, but not in IDs. */
    private static final Pattern HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z](?!s\\b)[a-z])");

    private static final CharMatcher WORD_BREAKS = CharMatcher.anyOf(" _.-");
    private static final Pattern NOT_IN_NAME = Pattern.compile("[^a-z0-9]+");

    private FieldNames() {}

    /** The name for a heading in a column, which counts from 0. Several headings may have the same. */
    static String forHeading(String heading, int column) {
        String words = words(heading);
        if (words.isEmpty()) {
            return "column_" + (column + 1);
        }
        return Character.isDigit(words.charAt(0)) ? "column_" + words : RESERVED.contains(words) ? words + "_" : words;
    }

    /** The name of the schema that a file goes into by default. */
    static String forFile(String fileName) {
        String words = words(fileName.replaceFirst("(?i)(?<=.)(?:\\.[a-z][a-z0-9]{1,6})??(?:\\.gz)?$", ""));
        if (words.isEmpty() || fileName.equals("stdin")) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Name the schema to load into, with --schema.");
        }
        return Character.isDigit(words.charAt(0)) ? "table_" + words : words;
    }

    /** A distinct name for each heading, as a new schema would have them. */
    public static List<String> forHeadings(List<String> headings) {
        return new Fields(List.of(), true)
                .match(headings, column -> true, Fields.Headings.LABELS).stream()
                        .map(Fields.Match::field)
                        .toList();
    }

    /** What each heading says of its column. */
    public static List<Heading> meanings(List<String> headings) {
        return headings.stream()
                .map(heading -> Heading.of(words(heading), heading))
                .toList();
    }

    /** A text in lower-case ASCII words, joined by underscores. */
    static String words(String text) {
        String start = text.substring(0, Math.min(text.length(), 4 * LONGEST));
        String latin = AnyAscii.transliterate(start);
        String split = HUMP.matcher(latin.replace("'", "")).replaceAll("_");
        String joined = NOT_IN_NAME.matcher(split.toLowerCase(Locale.ROOT)).replaceAll("_");
        String trimmed = CharMatcher.is('_').trimFrom(joined);
        return CharMatcher.is('_').trimTrailingFrom(trimmed.substring(0, Math.min(trimmed.length(), LONGEST)));
    }

    /** Whether two texts differ only in case and in what parts their words. */
    static boolean isPlainly(String heading, String name) {
        return WORD_BREAKS.removeFrom(heading).equalsIgnoreCase(WORD_BREAKS.removeFrom(name));
    }

    static boolean isAscii(String text) {
        return CharMatcher.ascii().matchesAllOf(text);
    }
}
