package dev.chestnut.core.candidate;

import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Works out the values that a text would equal, so that the row store can be asked for them directly. */
final class ExactValues {
    /** A long text can be cut into the parts of a wide composite index in very many ways. */
    private static final int MOST_CUTS = 128;

    private ExactValues() {}

    static Set<IndexValue> of(Index index, String text) {
        Set<IndexValue> values = new LinkedHashSet<>();
        if (index.columns().size() > 1) {
            cut(index, List.of(), text.strip(), values);
            return values;
        }
        for (String written : List.of(text, text.strip())) {
            Object value = Values.parse(index.columns().getFirst().type(), written);
            if (value != null) {
                values.add(new IndexValue(index.storage(), List.of(Values.identity(value))));
            }
        }
        return values;
    }

    private static void cut(Index index, List<String> parts, String rest, Set<IndexValue> values) {
        if (values.size() >= MOST_CUTS) {
            return;
        }
        if (parts.size() == index.columns().size() - 1) {
            values.add(new IndexValue(index.storage(), with(parts, rest)));
            return;
        }
        for (int space = rest.indexOf(' '); space >= 0; space = rest.indexOf(' ', space + 1)) {
            cut(index, with(parts, rest.substring(0, space)), rest.substring(space + 1), values);
        }
        // A row may lack this field, or all the later ones.
        cut(index, with(parts, rest), "", values);
        if (!rest.isEmpty()) {
            cut(index, with(parts, ""), rest, values);
        }
    }

    private static List<String> with(List<String> parts, String next) {
        List<String> longer = new ArrayList<>(parts);
        longer.add(next);
        return List.copyOf(longer);
    }
}
