package dev.chestnut.core.link;

import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.read.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One field of the stored rows or of the input, with each distinct value read once for comparing. */
final class FieldValues {
    /** Text past this is not compared, which bounds the work on a pair. */
    private static final int LONGEST = 1000;

    private static final int FEWEST_CUT = 10;

    final TextColumn cells;
    private final @Nullable String[] plain;
    private final double[] measures;
    private final int cutAt;

    FieldValues(FieldKind kind, TextColumn cells, PlainText words) {
        List<String> texts = cells.texts();
        this.cells = cells;
        this.plain = new String[texts.size()];
        this.measures = new double[kind.isMeasured() ? texts.size() : 0];
        int longest = texts.stream().mapToInt(String::length).max().orElse(0);
        long full = texts.stream().filter(text -> text.length() == longest).count();
        this.cutAt = full >= FEWEST_CUT && 5 * full >= texts.size() && full < texts.size() ? longest : -1;
        IntStream.range(0, texts.size()).parallel().forEach(code -> {
            String text = texts.get(code);
            String read = kind.plain(text.length() > LONGEST ? text.substring(0, LONGEST) : text, words);
            // Sharing the cell's own text halves the memory of a column that is plain already.
            plain[code] = text.equals(read) ? text : read;
            if (kind.isMeasured()) {
                measures[code] = kind.measure(text);
            }
        });
    }

    /** Whether a row's text ends where a fifth of the column's do, and none is longer, as in a bank's statement. */
    boolean isCutOff(int row) {
        String text = cells.text(row);
        return text != null && text.length() == cutAt;
    }

    int distinct() {
        return plain.length;
    }

    /** See {@link FieldKind#plain}. */
    @Nullable
    String plain(int row) {
        return plainOf(cells.code(row));
    }

    @Nullable
    String plainOf(int code) {
        return code == TextColumn.ABSENT ? null : plain[code];
    }

    /** See {@link StoredField#range}. */
    double range() {
        double[] sorted =
                Arrays.stream(measures).filter(Double::isFinite).sorted().toArray();
        double span = sorted.length < 2 ? 0 : sorted[3 * sorted.length / 4] - sorted[sorted.length / 4];
        return span > 0 ? 2 * span : Double.POSITIVE_INFINITY;
    }

    /** See {@link FieldKind#measure}. Only for a row that has a value. */
    double measure(int row) {
        return measures[cells.code(row)];
    }
}
