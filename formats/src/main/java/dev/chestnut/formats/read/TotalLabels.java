package dev.chestnut.formats.read;

import java.util.BitSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Knows the labels of total rows, such as "Subtotal", "North total" and "Total North". */
public final class TotalLabels {
    private static final int LONGEST = 80;
    private static final Set<String> WORDS = Set.of(
            "total",
            "totals",
            "subtotal",
            "subtotals",
            "totale",
            "subtotale",
            "totaal",
            "subtotaal",
            "totalt",
            "totaux",
            "sum",
            "summe",
            "zwischensumme",
            "gesamt",
            "gesamtsumme",
            "gesamtbetrag",
            "gesamtergebnis",
            "ergebnis",
            "insgesamt",
            "somme",
            "suma",
            "summa",
            "soma",
            "razem",
            "celkem",
            "toplam",
            "итог",
            "итого",
            "всего",
            "合計",
            "合计",
            "総計",
            "總計",
            "总计",
            "小計",
            "小计",
            "합계",
            "소계");
    private static final BitSet INITIALS =
            WORDS.stream().mapToInt(word -> word.charAt(0)).collect(BitSet::new, BitSet::set, BitSet::or);
    private static final Set<String> QUALIFIERS =
            Set.of("", "grand", "sub", "sous", "general", "général", "all", "overall", "for");
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}\\p{N}]++");

    private TotalLabels() {}

    /** Whether the first or the last word is one for a total. It is asked of many cells, so it uses no pattern. */
    public static boolean matches(String cell) {
        if (cell.length() > LONGEST) {
            return false;
        }
        int start = skip(cell, 0, 1, false);
        if (start == cell.length()) {
            return false;
        }
        int firstEnd = skip(cell, start, 1, true);
        int last = skip(cell, cell.length() - 1, -1, false);
        return isWord(cell, start, firstEnd)
                || (last >= firstEnd && isWord(cell, skip(cell, last, -1, true) + 1, last + 1));
    }

    /** What a label says that it is the total of, in lower case: "north", or nothing for "Grand total:". */
    public static String subject(String label) {
        return BETWEEN_WORDS
                .splitAsStream(label.toLowerCase(Locale.ROOT))
                .filter(word -> !WORDS.contains(word) && !QUALIFIERS.contains(word))
                .collect(Collectors.joining(" "));
    }

    private static int skip(String text, int from, int step, boolean letters) {
        int at = from;
        while (at >= 0 && at < text.length() && Character.isLetter(text.charAt(at)) == letters) {
            at += step;
        }
        return at;
    }

    private static boolean isWord(String cell, int from, int to) {
        return INITIALS.get(Character.toLowerCase(cell.charAt(from)))
                && WORDS.contains(cell.substring(from, to).toLowerCase(Locale.ROOT));
    }
}
