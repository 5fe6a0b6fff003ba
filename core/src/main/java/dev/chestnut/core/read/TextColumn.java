package dev.chestnut.core.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One field of many rows, with each distinct text held once unless its maker says otherwise. It never changes. */
public final class TextColumn {
    /** The code of a row that has no value. */
    public static final int ABSENT = -1;

    private final List<String> texts;
    private final int[] codes;
    private final long bytes;

    private TextColumn(List<String> texts, int[] codes, long bytes) {
        this.bytes = bytes;
        this.texts = texts;
        this.codes = codes;
    }

    public static TextColumn of(List<? extends @Nullable String> cells) {
        Builder builder = new Builder();
        cells.forEach(builder::add);
        return builder.build();
    }

    /** The rows of one column after another's. A text that several have is held once for each. */
    public static TextColumn concat(List<TextColumn> parts) {
        int[] codes = new int[parts.stream().mapToInt(TextColumn::rows).sum()];
        int row = 0;
        int firstCode = 0;
        for (TextColumn part : parts) {
            for (int code : part.codes) {
                codes[row++] = code == ABSENT ? ABSENT : firstCode + code;
            }
            firstCode += part.texts.size();
        }
        List<List<String>> texts = parts.stream().map(TextColumn::texts).toList();
        if (texts.stream().anyMatch(PackedTexts.class::isInstance)) {
            PackedTexts packed = PackedTexts.concat(texts);
            return new TextColumn(packed, codes, (long) Integer.BYTES * codes.length + packed.bytes());
        }
        return new TextColumn(
                texts.stream().flatMap(List::stream).toList(),
                codes,
                parts.stream().mapToLong(TextColumn::bytes).sum());
    }

    public int rows() {
        return codes.length;
    }

    /** The distinct texts, in the order of their codes. */
    public List<String> texts() {
        return texts;
    }

    /** The place of a row's text in {@link #texts}, or {@link #ABSENT}. */
    public int code(int row) {
        return codes[row];
    }

    public @Nullable String text(int row) {
        return codes[row] == ABSENT ? null : texts.get(codes[row]);
    }

    /** About how much of the heap it takes. */
    public long bytes() {
        return bytes;
    }

    /** Takes a column's cells in order. For one thread. */
    public static final class Builder {
        private final Map<String, Integer> known = new HashMap<>();
        private final List<String> texts = new ArrayList<>();
        private final int trialTexts;
        private @Nullable PackedTexts repeating;
        private int[] codes = new int[16];
        private int rows;
        private long textBytes;

        public Builder() {
            this(Integer.MAX_VALUE);
        }

        /**
         * One that may hold a text more than once. If most rows are distinct by the time it has this many texts, it stops
         * looking for repeats, which takes longer than reading the rows and saves no memory.
         */
        public Builder(int trialTexts) {
            this.trialTexts = trialTexts;
        }

        public void add(@Nullable String text) {
            if (rows == codes.length) {
                codes = Arrays.copyOf(codes, 2 * rows);
            }
            codes[rows++] = text == null ? ABSENT : codeOf(text);
        }

        /** About how much of the heap the column will take. */
        public long bytes() {
            return (long) Integer.BYTES * rows + (repeating == null ? textBytes : repeating.bytes());
        }

        public TextColumn build() {
            known.clear();
            return new TextColumn(
                    repeating == null ? List.copyOf(texts) : repeating, Arrays.copyOf(codes, rows), bytes());
        }

        private int codeOf(String text) {
            if (repeating == null && texts.size() == trialTexts && rows < 2L * trialTexts) {
                repeating = new PackedTexts();
                texts.forEach(repeating::add);
                texts.clear();
                known.clear();
            }
            if (repeating == null) {
                return known.computeIfAbsent(text, this::append);
            }
            repeating.add(text);
            return repeating.size() - 1;
        }

        private int append(String text) {
            texts.add(text);
            textBytes += Integer.BYTES + Footprint.of(text);
            return texts.size() - 1;
        }
    }
}
