package dev.chestnut.core.link;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds the fields that alone tell many stored rows apart, as a size does among one product's variants. */
final class Variants {
    private static final int ROWS_SAMPLED = 20_000;
    private static final double MANY = 0.25;
    private static final int FEWEST = 3;

    private Variants() {}

    /** Dates and amounts are left out, since a variant has a price of its own and an input's may differ in any case. */
    static boolean[] among(List<StoredField> fields, int name, int allRows) {
        int rows = Math.min(allRows, ROWS_SAMPLED);
        long[] sums = new long[rows];
        for (int field = 0; field < fields.size(); field++) {
            for (int row = 0; row < rows; row++) {
                sums[row] += hash(fields, field, row);
            }
        }
        boolean[] parting = new boolean[fields.size()];
        for (int field = 0; field < fields.size() && name >= 0; field++) {
            Map<Long, Long> firstBeside = new HashMap<>();
            int parted = 0;
            for (int row = 0; row < rows && field != name; row++) {
                long own = hash(fields, field, row);
                Long first = own == 0 ? null : firstBeside.putIfAbsent(sums[row] - own, own);
                parted += first != null && first != own ? 1 : 0;
            }
            // A size is one of a few, and a note that differs in every row parts nothing.
            parting[field] = parted >= Math.max(FEWEST, MANY * rows)
                    && !fields.get(field).isVaried();
        }
        return parting;
    }

    private static long hash(List<StoredField> fields, int field, int row) {
        StoredField stored = fields.get(field);
        String plain = stored.kind == FieldKind.AMOUNT || stored.kind.isTime() ? null : stored.values.plain(row);
        return plain == null ? 0 : Grams.mix(Objects.hash(plain, field)) * 0x9E3779B97F4A7C15L;
    }
}
