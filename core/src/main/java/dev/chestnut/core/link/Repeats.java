package dev.chestnut.core.link;

import dev.chestnut.core.rank.PlainText;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * How far one field repeats another, as a state repeats a postcode. Two rows that agree on the postcode learn nothing
 * more by agreeing on the state.
 *
 * <p>It is measured on stored rows that share the first field's value but have different names, so that a table's
 * duplicates, which agree on everything, don't make every field seem to repeat every other.
 */
final class Repeats {
    private static final int ROWS_SAMPLED = 20_000;

    /** Pairs imagined to agree by chance alone. */
    private static final double DOUBT = 2;

    private static final double TIED = -Math.log(0.8);

    private final double[][] surprises;

    /** @param name see {@link StoredRows#name}. Without one, the most telling field stands in for it */
    Repeats(List<StoredField> fields, int name, int rows) {
        int count = fields.size();
        int judge = name >= 0
                ? name
                : IntStream.range(0, count)
                        .boxed()
                        .max(Comparator.comparingDouble(field -> fields.get(field).information))
                        .orElseThrow();
        surprises = new double[count][count];
        for (int known = 0; known < count; known++) {
            int[] compared = new int[count];
            int[] agreed = new int[count];
            Map<String, Integer> lastWith = new HashMap<>();
            for (int row = 0; row < Math.min(rows, ROWS_SAMPLED); row++) {
                String value = fields.get(known).values.plain(row);
                Integer other = value == null ? null : lastWith.put(value, row);
                if (other != null && differ(fields.get(judge).values, row, other)) {
                    tally(fields, row, other, compared, agreed);
                }
            }
            for (int field = 0; field < count; field++) {
                double repeated = agreed[field] / (compared[field] + DOUBT);
                surprises[known][field] = repeated > 0.5 ? -Math.log(repeated) : Double.POSITIVE_INFINITY;
            }
        }
    }

    private static void tally(List<StoredField> fields, int row, int other, int[] compared, int[] agreed) {
        for (int field = 0; field < fields.size(); field++) {
            String value = fields.get(field).values.plain(row);
            String otherValue = fields.get(field).values.plain(other);
            if (value != null && otherValue != null) {
                compared[field]++;
                agreed[field] += value.equals(otherValue) ? 1 : 0;
            }
        }
    }

    private static boolean differ(FieldValues values, int row, int other) {
        String plain = values.plain(row);
        String otherPlain = values.plain(other);
        return plain != null && otherPlain != null && PlainText.edits(plain, otherPlain, 2) > 2;
    }

    /** Whether either field all but decides the other, so that to differ in both is to differ once. */
    boolean areTied(int field, int other) {
        return Math.min(surprises[field][other], surprises[other][field]) < TIED;
    }

    /** The most evidence that a field's agreement adds once another's is known. */
    double surprise(int known, int field) {
        return surprises[known][field];
    }
}
