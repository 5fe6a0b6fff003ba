package dev.chestnut.core.rank;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Knows that {@code 0.5 kg} is {@code 500 g}. */
final class Quantities {
    /** A metric unit, as a power of ten of its base. */
    private record Unit(String base, int power) {}

    private static final Map<String, Unit> UNITS = new HashMap<>();

    static {
        add("g", Map.of("mcg", -6, "ug", -6, "mg", -3, "g", 0, "kg", 3));
        add("l", Map.of("ml", -3, "cl", -2, "dl", -1, "l", 0));
        add("m", Map.of("mm", -3, "cm", -2, "m", 0, "km", 3));
        add("w", Map.of("w", 0, "kw", 3));
    }

    private Quantities() {}

    /** Whether the number and unit that start at one place are the amount at the other, in another unit. */
    static boolean areEqual(Phrase one, int i, Phrase other, int j) {
        if (!one.word(i).isDigits() || !other.word(j).isDigits() || i + 1 == one.size() || j + 1 == other.size()) {
            return false;
        }
        Unit first = UNITS.get(one.word(i + 1).text());
        Unit second = UNITS.get(other.word(j + 1).text());
        return first != null
                && second != null
                && first.base().equals(second.base())
                && first.power() != second.power()
                && amount(one.word(i), first).compareTo(amount(other.word(j), second)) == 0;
    }

    private static BigDecimal amount(Word number, Unit unit) {
        // A long number is cut into pieces, of which one may be a lone point.
        return new BigDecimal("0" + number.text()).scaleByPowerOfTen(unit.power());
    }

    private static void add(String base, Map<String, Integer> powers) {
        powers.forEach((symbol, power) -> {
            for (List<Word> spelling : Lexicon.unitSpellings(symbol)) {
                if (spelling.size() == 1) {
                    UNITS.put(spelling.getFirst().text(), new Unit(base, power));
                }
            }
        });
    }
}
