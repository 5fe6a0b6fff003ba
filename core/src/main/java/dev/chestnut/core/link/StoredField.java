package dev.chestnut.core.link;

import dev.chestnut.api.Field;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.read.TextColumn;
import java.util.HashMap;
import java.util.Map;

/** A compared field of the stored rows, and how common each of its values is. */
final class StoredField {
    /**
     * A small table says little about how common a value is. So it is counted along with this many imagined rows, in
     * which a longer value is rarer.
     */
    static final int IMAGINED_ROWS = 200;

    private static final double RARITY_OF_A_LETTER = 0.7;
    private static final double RARITY_OF_A_DIGIT = 1.6;
    private static final double RARITY_OF_A_DATE = 5;
    private static final double MOST_RARITY = 14;
    private static final double MOST = 0.6;
    private static final double NEARLY_ALL = 0.95;

    final FieldKind kind;
    final FieldValues values;

    /** The mean {@link #rarity} of its rows: how far it narrows down which row is meant. */
    final double information;

    /** Whether hardly two rows share a value, as with an invoice's number. */
    final boolean unique;

    final boolean headedAsName;
    final boolean headedAsVariant;
    final boolean birth;

    /** Whether it is headed as an id and no two rows share one, so that it is a key in all but its declaration. */
    final boolean numbersRows;

    /** Twice the span of the middle half of its distinct measures, or infinite if they have none. */
    final double range;

    /** Whether most of its rows hold a person's given name and nothing else. */
    final boolean givenNames;

    private final Map<String, Integer> counts = new HashMap<>();
    private final float[] rarities;
    private final int filled;

    StoredField(Field field, TextColumn cells, PlainText words) {
        kind = FieldKind.of(field.type(), cells.texts());
        String heading = field.name();
        headedAsName = kind == FieldKind.WORDS && Heading.NAME.fits(heading);
        values = new FieldValues(kind, cells, words);
        for (int row = 0; row < cells.rows(); row++) {
            String plain = values.plain(row);
            if (plain != null) {
                counts.merge(plain, 1, Integer::sum);
            }
        }
        filled = counts.values().stream().mapToInt(count -> count).sum();
        unique = counts.size() >= NEARLY_ALL * filled;
        // Many surnames and towns are given names too.
        boolean another = Heading.FAMILY_NAME.fits(heading) || Heading.PLACE.fits(heading);
        givenNames = kind == FieldKind.WORDS && (Heading.GIVEN_NAME.fits(heading) || (!another && holdsGivenNames()));
        birth = Heading.BIRTH.fits(heading) && kind != FieldKind.WORDS;
        headedAsVariant = Heading.VARIANT.fits(heading);
        numbersRows = Heading.ROW_NUMBER.fits(heading)
                && (kind == FieldKind.WHOLE
                        || kind == FieldKind.CODE
                        || kind == FieldKind.PHONE
                        || heading.equals("id"))
                && counts.size() == cells.rows()
                && cells.rows() > 1;
        range = values.range();
        double once = counts.values().stream().filter(count -> count == 1).count();
        double twice = counts.values().stream().filter(count -> count == 2).count();
        // Ney's discount: where nearly every value is seen once, such a value is rarer than one in all the rows.
        // Email addresses are known to be so, however few there are.
        double discount = once / (once + 2 * twice + (kind == FieldKind.EMAIL ? 0.01 : 1));
        rarities = new float[values.distinct()];
        for (int code = 0; code < rarities.length; code++) {
            String plain = values.plainOf(code);
            if (plain != null) {
                double seen = Math.max(0, counts.getOrDefault(plain, 0) - discount);
                double imagined = IMAGINED_ROWS * Math.exp(-guessedRarity(plain));
                rarities[code] = (float) -Math.log((seen + imagined) / (filled + IMAGINED_ROWS));
            }
        }
        double sum = 0;
        for (int row = 0; row < cells.rows(); row++) {
            sum += values.plain(row) == null ? 0 : rarity(row);
        }
        information = sum / Math.max(1, filled);
    }

    private boolean holdsGivenNames() {
        return counts.entrySet().stream()
                        .filter(value -> PlainText.isGivenName(value.getKey()))
                        .mapToInt(Map.Entry::getValue)
                        .sum()
                > MOST * filled;
    }

    private double guessedRarity(String plain) {
        if (kind == FieldKind.DATE) {
            return RARITY_OF_A_DATE;
        }
        double rarity = 0;
        for (int i = 0; i < plain.length(); i++) {
            char c = plain.charAt(i);
            rarity += Character.isDigit(c) || c > 127 ? RARITY_OF_A_DIGIT : c == ' ' ? 0 : RARITY_OF_A_LETTER;
        }
        return Math.min(rarity, MOST_RARITY);
    }

    /** Minus the logarithm of the chance that a row about another thing has this row's value. */
    float rarity(int row) {
        return rarities[values.cells.code(row)];
    }

    /** How many stored rows have a value. */
    int count(String plain) {
        return counts.getOrDefault(plain, 0);
    }

    /** Whether most rows have a value of their own. */
    boolean isVaried() {
        return 2 * counts.size() > filled;
    }

    int filled() {
        return filled;
    }
}
