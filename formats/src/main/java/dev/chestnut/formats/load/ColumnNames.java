package dev.chestnut.formats.load;

import com.anyascii.AnyAscii;
import com.google.common.base.CharMatcher;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Option;
import dev.chestnut.formats.types.Heading;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Makes names that GraphQL accepts from headings and file names. */
public final class ColumnNames {
    private static final int LONGEST = 120;
    private static final Set<String> RESERVED = Set.of("and", "or", "not");

    /** Between the words of streetName and HTTPStatus, but not in IDs. */
    private static final Pattern HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z0-9])(?=[A-Z](?!s\\b)[a-z])");

    private static final CharMatcher WORD_BREAKS = CharMatcher.anyOf(" _.-");
    private static final CharMatcher CURRENCY =
            CharMatcher.forPredicate(c -> Character.getType(c) == Character.CURRENCY_SYMBOL);
    private static final Pattern NOT_IN_NAME = Pattern.compile("[^a-z0-9]+");

    private ColumnNames() {}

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
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "Name the schema to load into, with " + Option.SCHEMA + ".");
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

    /** The currency signs in a text, each once and in order, with full-width ones in their usual forms. */
    static String currencies(String text) {
        return Normalizer.normalize(CURRENCY.retainFrom(text), Normalizer.Form.NFKC)
                .chars()
                .distinct()
                .sorted()
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    /** Whether both headings name a currency or a percentage by its sign, and not the same one. */
    static boolean differInUnit(String one, String other) {
        String first = unit(one);
        String second = unit(other);
        return !first.isEmpty() && !second.isEmpty() && !first.equals(second);
    }

    private static String unit(String heading) {
        return currencies(heading) + (heading.contains("%") ? "%" : "");
    }

    static boolean isAscii(String text) {
        return CharMatcher.ascii().matchesAllOf(text);
    }
}
