package dev.chestnut.core.link;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * The keys under which a row is filed or looked for: its values, words and trigrams, the ranges that its numbers lie in,
 * and pairs of those that are too common to find it alone. Text has the same keys in any field, so that swapped columns
 * are found. One is filled again for each row, so it is for one thread.
 */
final class RowKeys {
    /** A key that more rows have is also paired with others. */
    private static final int RARE = 16;

    private static final int MOST_PAIRED = 6;
    private static final int MOST_PAIRED_OF_A_FIELD = 3;
    private static final int PHONE_DIGITS = 7;
    private static final double DAYS_OF_A_RANGE = 24;
    private static final double GROWTH_OF_A_RANGE = 0.12;
    private static final int PAIR = 0x5BD1E995;

    /** What a trigram counts for beside a word that is as rare, since one word has several. */
    private static final float TRIGRAM = 0.25f;

    /** Every row of a block has this key, so that a row like none of them still has candidates. */
    private static final float BLOCK = 0.001f;

    int[] keys = new int[64];
    float[] strengths = new float[64];
    int size;

    private final List<FieldKind> kinds;
    private final Grams grams = new Grams();

    /** The field of each key that may be paired, and -1 for the others. */
    private int[] fields = new int[64];

    private int block;

    RowKeys(List<FieldKind> kinds) {
        this.kinds = kinds;
    }

    void read(Rows rows, int row) {
        size = 0;
        block = rows.blocks()[row];
        for (int field = 0; field < kinds.size(); field++) {
            FieldValues values = rows.fields().get(field);
            String plain = values.plain(row);
            if (plain == null) {
                continue;
            }
            FieldKind kind = kinds.get(field);
            if (kind.isMeasured()) {
                addMeasure(field, plain, values.measure(row));
            } else if (kind == FieldKind.PHONE) {
                add(plain.substring(Math.max(0, plain.length() - PHONE_DIGITS)).hashCode(), 2, field);
            } else {
                addText(field, plain);
            }
        }
        if (size > 0) {
            add(0, BLOCK, -1);
        }
    }

    private void addMeasure(int field, String plain, double measure) {
        add(Grams.mix(plain.hashCode()) + field, 1, field);
        if (!Double.isNaN(measure)) {
            double place = kinds.get(field).isTime()
                    ? measure / DAYS_OF_A_RANGE
                    : Math.log(Math.abs(measure) + 0.01) / GROWTH_OF_A_RANGE;
            // Two values that one grid parts lie together in the other.
            add(Grams.mix((int) Math.floor(place)) + 2 * field + 1000, 0.5f, field);
            add(Grams.mix((int) Math.floor(place + 0.5)) + 2 * field + 1001, 0.5f, field);
        }
    }

    private void addText(int field, String plain) {
        grams.read(plain);
        for (int i = 0; i < grams.wordCount; i++) {
            add(grams.words[i], 1, field);
        }
        if (grams.wordCount > 1) {
            add(Grams.mix(plain.replace(" ", "").hashCode()), 0.5f, field);
        }
        for (int i = 0; i < grams.trigramCount; i++) {
            add(grams.trigrams[i] + 1, TRIGRAM, -1);
        }
    }

    /** Adds pairs of the rarest of its common keys. */
    void addPairs(IntUnaryOperator rowsWithKey) {
        long[] common = new long[size];
        int count = 0;
        for (int i = 0; i < size; i++) {
            int rows = fields[i] < 0 ? 0 : rowsWithKey.applyAsInt(keys[i]);
            if (rows > RARE) {
                common[count++] = (long) rows << 32 | i;
            }
        }
        Arrays.sort(common, 0, count);
        int[] paired = new int[MOST_PAIRED];
        int[] ofField = new int[kinds.size()];
        int chosen = 0;
        for (int i = 0; i < count && chosen < MOST_PAIRED; i++) {
            int at = (int) common[i];
            if (ofField[fields[at]]++ < MOST_PAIRED_OF_A_FIELD) {
                paired[chosen++] = at;
            }
        }
        for (int i = 0; i < chosen; i++) {
            for (int j = 0; j < i; j++) {
                add((keys[paired[i]] + keys[paired[j]]) * PAIR, 0.5f, -1);
            }
        }
    }

    private void add(int key, float strength, int field) {
        if (size == keys.length) {
            keys = Arrays.copyOf(keys, 2 * size);
            strengths = Arrays.copyOf(strengths, 2 * size);
            fields = Arrays.copyOf(fields, 2 * size);
        }
        keys[size] = Grams.mix(key + block * PAIR);
        strengths[size] = strength;
        fields[size++] = field;
    }
}
