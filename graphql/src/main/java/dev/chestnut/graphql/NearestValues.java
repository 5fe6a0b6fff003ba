package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** For the filters of one query that found nothing, looks up the stored values that were probably meant. */
final class NearestValues {
    private static final int VALUES_PER_HINT = 3;

    /** Each hint costs a search, which a batch of lookups that miss shouldn't pay a thousand times. */
    private static final int MOST_HINTS = 5;

    private final RowStore store;
    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Consumer<String> warnings;
    private int hintsLeft = MOST_HINTS;

    NearestValues(RowStore store, FuzzyLookup fuzzy, Snapshot snapshot, Consumer<String> warnings) {
        this.store = store;
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.warnings = warnings;
    }

    /** A hint for each text that the filter demands of an indexed field, and that no row holds or matches. */
    List<Map<String, Object>> of(Table table, Filter filter) {
        List<Map<String, Object>> hints = new ArrayList<>();
        for (Filter.FieldText demanded : filter.demandedTexts()) {
            for (Index index : table.indexes()) {
                if (hintsLeft > 0
                        && index.columns().equals(List.of(demanded.column()))
                        && !demanded.text().isBlank()
                        && held(table, index, Stream.of(demanded.text())).isEmpty()) {
                    hintsLeft--;
                    addHint(table, index, demanded, "equal to", hints);
                }
            }
        }
        // Beside other conditions, it may be they that dropped the rows.
        filter.soleMatches().ifPresent(wanted -> {
            for (Index index : table.fuzzyIndexes()) {
                if (hintsLeft > 0 && index.columns().equals(List.of(wanted.column()))) {
                    hintsLeft--;
                    addHint(table, index, wanted, "that matches", hints);
                }
            }
        });
        return hints;
    }

    private void addHint(
            Table table, Index index, Filter.FieldText demanded, String relation, List<Map<String, Object>> hints) {
        String field = demanded.column().name();
        String text = demanded.text();
        List<String> values;
        try {
            values = index.fuzzy()
                    ? fuzzy.nearest(snapshot, table, demanded.column(), text, VALUES_PER_HINT)
                    : held(table, index, inOtherCases(text.strip()));
        } catch (ChestnutException e) {
            // The answer is right without the hint.
            warnings.accept(
                    "The values nearest to %s couldn't be looked up: %s".formatted(Quoted.of(text), e.getMessage()));
            return;
        }
        if (values.isEmpty() || values.contains(text)) {
            return;
        }
        Map<String, Object> hint = new LinkedHashMap<>();
        hint.put("field", field);
        hint.put("given", text);
        hint.put("values", values);
        hints.add(hint);
        warnings.accept("No row of \"%s\" has %s %s %s. Nearest stored: %s."
                .formatted(
                        table.name(),
                        field,
                        relation,
                        Quoted.of(text),
                        values.stream().map(Quoted::of).collect(Collectors.joining(", "))));
    }

    private static Stream<String> inOtherCases(String text) {
        return Stream.of(text.toUpperCase(Locale.ROOT), WordUtils.capitalizeFully(text), text.toLowerCase(Locale.ROOT));
    }

    private List<String> held(Table table, Index index, Stream<String> texts) {
        List<IndexValue> values = texts.distinct()
                .map(text -> new IndexValue(index.storage(), List.of(text)))
                .toList();
        return store.held(table, values).stream().map(IndexValue::text).sorted().toList();
    }
}
