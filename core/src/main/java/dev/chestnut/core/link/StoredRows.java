package dev.chestnut.core.link;

import com.google.common.base.Suppliers;
import dev.chestnut.api.Field;
import dev.chestnut.core.rank.PlainText;
import dev.chestnut.core.read.TextColumn;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table's rows, made ready to be compared on some of their fields. Every statistic comes from these rows and none from
 * the input, so that a row scores alike alone and in a file. Safe for many threads.
 */
final class StoredRows {
    /** A set of fields is held in the bits of a long. */
    static final int MOST_FIELDS = Long.SIZE;

    final List<StoredField> fields;
    final Rows rows;
    final GramWeights grams;
    final Repeats repeats;

    /** The field that names a row, or -1 if no field holds words. A given name is only a part of a name. */
    final int name;

    private final PlainText words;
    private final boolean[] parting;
    private final int[] blockSizes;
    private final Supplier<KeyIndex> index;

    /**
     * @param blocks see {@link Rows}
     * @param lead the field that the user named first
     */
    StoredRows(List<Field> schema, List<TextColumn> columns, int[] blocks, int lead, PlainText words) {
        this.words = words;
        fields = IntStream.range(0, schema.size())
                .parallel()
                .mapToObj(field -> new StoredField(schema.get(field), columns.get(field), words))
                .toList();
        rows = new Rows(fields.stream().map(field -> field.values).toList(), blocks, true);
        int[] all = IntStream.range(0, size()).toArray();
        grams = new GramWeights(fields, size());
        name = nameAmong(fields, lead);
        repeats = new Repeats(fields, name, size());
        parting = Variants.among(fields, name, size());
        blockSizes = new int[Arrays.stream(blocks).max().orElse(0) + 1];
        Arrays.stream(blocks).forEach(block -> blockSizes[block]++);
        index = Suppliers.memoize(() -> indexOf(all));
    }

    /** The first field of words that is headed as a name, or else the first that tells most rows apart. */
    private static int nameAmong(List<StoredField> fields, int lead) {
        List<StoredField> worded = Stream.concat(Stream.of(fields.get(lead)), fields.stream())
                .filter(field -> field.kind == FieldKind.WORDS && !field.givenNames && !field.headedAsVariant)
                .toList();
        double most =
                worded.stream().mapToDouble(field -> field.information).max().orElse(0);
        return Stream.concat(
                        worded.stream()
                                .filter(field -> field.headedAsName
                                        && (field.isVaried() || field.filled() == 0 || field.information >= most / 3)),
                        worded.stream().filter(field -> field.isVaried() || field.information >= 0.6 * most))
                .findFirst()
                .map(fields::indexOf)
                .orElse(-1);
    }

    /**
     * Whether another value in a field makes another variant of a thing. In a search for duplicates the rows can't show it,
     * since duplicates too may differ in one field alone.
     */
    boolean partsVariants(int field, Rows inputs) {
        return fields.get(field).headedAsVariant || (parting[field] && !inputs.stored());
    }

    /** Whether the name says all that a field does, as "Dover Municipal" does of the town Dover. */
    boolean isInTheName(Pair pair, int field) {
        if (name < 0 || field == name || pair.level(name).likeness < Level.SOME_WORDS.likeness) {
            return false;
        }
        String whole = fields.get(name).values.plain(pair.stored);
        String value = fields.get(field).values.plain(pair.stored);
        return whole != null && value != null && value.length() > 2 && whole.contains(value);
    }

    int size() {
        return rows.size();
    }

    int blockSize(int row) {
        return blockSizes[rows.blocks()[row]];
    }

    KeyIndex index() {
        return index.get();
    }

    KeyIndex indexOf(int[] filed) {
        return new KeyIndex(fields.stream().map(field -> field.kind).toList(), rows, filed);
    }

    /** Reads input columns, one for each field, as the stored ones were read. */
    Rows read(List<TextColumn> columns, int[] blocks) {
        return new Rows(
                IntStream.range(0, fields.size())
                        .mapToObj(field -> new FieldValues(fields.get(field).kind, columns.get(field), words))
                        .toList(),
                blocks,
                false);
    }
}
