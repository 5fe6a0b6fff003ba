package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;

/** The rows that are looked for among the stored ones, which in a search for duplicates are those rows themselves. */
final class InputRows {
    final Rows rows;

    /** The rows in an order that their cells decide, so that the order they came in changes no sum and no sample. */
    final int[] order;

    private final float[][] rarities;

    InputRows(StoredRows stored, Rows rows) {
        this.rows = rows;
        long[] digests = IntStream.range(0, rows.size()).mapToLong(rows::digest).toArray();
        this.order = IntStream.range(0, rows.size())
                .boxed()
                .sorted(Comparator.comparingLong(row -> digests[row]))
                .mapToInt(row -> row)
                .toArray();
        int itself = rows.stored() ? 1 : 0;
        this.rarities = new float[stored.fields.size()][];
        Arrays.parallelSetAll(rarities, field -> {
            StoredField storedField = stored.fields.get(field);
            FieldValues values = rows.fields().get(field);
            float[] ofField = new float[values.distinct()];
            for (int code = 0; code < ofField.length; code++) {
                String plain = values.plainOf(code);
                double count = plain == null ? 0 : Math.max(0, storedField.count(plain) - itself);
                ofField[code] = (float) -Math.log(count / (storedField.filled() + StoredField.IMAGINED_ROWS));
            }
            return ofField;
        });
    }

    /** As {@link StoredField#rarity}, and infinite for a value that no stored row has. */
    float rarity(int field, int row) {
        return rarities[field][rows.fields().get(field).cells.code(row)];
    }

    /** The first of each run of equal rows in {@link #order}. */
    int[] distinct() {
        return IntStream.range(0, order.length)
                .filter(i -> i == 0 || !rows.areEqual(order[i], order[i - 1]))
                .map(i -> order[i])
                .toArray();
    }
}
