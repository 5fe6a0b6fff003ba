package dev.chestnut.core.link;

import java.util.List;

/**
 * The compared fields of some rows.
 *
 * @param blocks for each row, a number that stands for its cells that must be the same. Only rows with equal numbers are
 *     compared, and one with {@link #NO_BLOCK} is compared with none
 * @param stored whether they are the table's own, and so are not to be paired with themselves
 */
record Rows(List<FieldValues> fields, int[] blocks, boolean stored) {
    static final int NO_BLOCK = -1;

    int size() {
        return blocks.length;
    }

    /** Stands for a row's cells, whatever its place. */
    long digest(int row) {
        long digest = blocks[row];
        for (FieldValues field : fields) {
            String text = field.cells.text(row);
            digest = (digest + (text == null ? 0 : text.hashCode())) * 0x9E3779B97F4A7C15L;
            digest ^= digest >>> 29;
        }
        return digest;
    }

    /** Whether two rows have the same cells as they were written. */
    boolean areEqual(int row, int other) {
        return blocks[row] == blocks[other]
                && fields.stream().allMatch(field -> field.cells.code(row) == field.cells.code(other));
    }
}
