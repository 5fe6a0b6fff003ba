package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A worksheet's number format: sections that each show some numbers, as in {@code [<=99999]00000;00000-0000}. */
public final class NumberFormat {
    private static final Pattern TOKEN = Pattern.compile("(?s)\"[^\"]*+\"|[\\\\_*].|\\[[^]]*+]|.");
    private static final Pattern CONDITION = Pattern.compile("\\[(<=|>=|<>|<|>|=)\\s*+(-?\\d++(?:\\.\\d++)?)]");

    /** A fourth section is for text. */
    private static final int NUMBER_SECTIONS = 3;

    private final List<Section> sections = new ArrayList<>();

    private record Section(Predicate<BigDecimal> applies, SheetFormat format) {}

    /** The format that a workbook spells out as {@code code}, or else the built-in one with this id. */
    public NumberFormat(int id, @Nullable String code) {
        if (code == null) {
            sections.add(new Section(number -> true, SheetFormat.builtIn(id)));
            return;
        }
        if (code.length() > FileLimits.FORMAT_CHARACTERS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The workbook's number format %s is longer than the limit of %s characters. Save the sheet as CSV."
                            .formatted(ReadMessages.quote(code), FileLimits.FORMAT_CHARACTERS));
        }
        List<List<String>> parts = split(code);
        for (List<String> tokens : parts.subList(0, Math.min(parts.size(), NUMBER_SECTIONS))) {
            // Without conditions, the second section is for negative numbers, and the first is taken for zero too.
            boolean forNegatives = sections.size() == 1 && parts.size() > 2;
            Predicate<BigDecimal> applies = tokens.stream()
                    .map(CONDITION::matcher)
                    .filter(Matcher::matches)
                    .findFirst()
                    .map(condition -> test(condition.group(1), new BigDecimal(condition.group(2))))
                    .orElse(number -> !forNegatives || number.signum() < 0);
            sections.add(new Section(applies, SheetFormat.of(tokens)));
        }
    }

    /** The tokens of each section. A semicolon in quotes or brackets parts none. */
    private static List<List<String>> split(String code) {
        List<List<String>> parts = new ArrayList<>();
        parts.add(new ArrayList<>());
        for (Matcher token = TOKEN.matcher(code); token.find(); ) {
            if (token.group().equals(";")) {
                parts.add(new ArrayList<>());
            } else {
                parts.getLast().add(token.group());
            }
        }
        return parts;
    }

    private static Predicate<BigDecimal> test(String operator, BigDecimal bound) {
        return number -> {
            int order = number.compareTo(bound);
            return operator.contains(order < 0 ? "<" : order > 0 ? ">" : "=");
        };
    }

    /** A workbook's number as it was typed. */
    public static String plain(BigDecimal number) {
        return SheetFormat.plain(number);
    }

    /** The number as a code, or a date or time in ISO 8601; null if it is just a number. */
    public @Nullable String show(BigDecimal number, boolean countsFrom1904) {
        for (Section section : sections) {
            if (section.applies().test(number)) {
                return section.format().show(number, countsFrom1904);
            }
        }
        return null;
    }
}
