package dev.chestnut.graphql;

import com.google.common.collect.Lists;
import com.google.common.collect.Multimaps;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Filter.ComparedText;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** For the texts in one query's filters that no row holds, looks up the stored values that were probably meant. */
final class NearestValues {
    private static final int VALUES_PER_HINT = 3;

    /** Each hint costs a search, which a batch of lookups that miss shouldn't pay a thousand times. */
    private static final int MOST_HINTS = 5;

    private static final int TEXTS_PER_LOOKUP = 256;

    private final FuzzyLookup fuzzy;
    private final Snapshot snapshot;
    private final Consumer<String> warnings;
    private int hintsLeft = MOST_HINTS;

    NearestValues(FuzzyLookup fuzzy, Snapshot snapshot, Consumer<String> warnings) {
        this.fuzzy = fuzzy;
        this.snapshot = snapshot;
        this.warnings = warnings;
    }

    /** For a filter that found nothing: a hint for each text that it gives an indexed field, and that no row holds or matches. */
    List<Map<String, Object>> of(Join join, Filter filter) {
        List<Map<String, Object>> hints = unheld(join, filter.comparedTexts(), Table::indexes, false);
        // Beside other conditions, it may be they that dropped the rows.
        filter.soleMatches()
                .ifPresent(wanted -> join.origin(wanted.column()).ifPresent(origin -> {
                    for (Index index : origin.table().fuzzyIndexes()) {
                        if (hintsLeft > 0 && index.columns().equals(List.of(origin.column()))) {
                            hintsLeft--;
                            List<String> values = nearest(origin, index, wanted.text());
                            if (!values.isEmpty() && !values.contains(wanted.text())) {
                                hints.add(hint(origin, "that matches", wanted.text(), values));
                            }
                        }
                    }
                }));
        return hints;
    }

    /** For a filter that found rows, and so looks right: a hint for each text that no row holds, as in a list or under {@code not}. */
    List<Map<String, Object>> ofParts(Join join, Filter filter) {
        List<ComparedText> texts = filter.comparedTexts().stream()
                .filter(text -> !text.isEssential())
                .toList();
        return unheld(join, texts, Table::readyIndexes, true);
    }

    /** For the filter of the lists within rows, of which any may be empty for good reason. */
    List<Map<String, Object>> ofNested(Join join, Filter filter) {
        return unheld(join, filter.comparedTexts(), Table::readyIndexes, true);
    }

    /** @param always whether to name a text that has nothing near it too */
    private List<Map<String, Object>> unheld(
            Join join, List<ComparedText> texts, Function<Table, List<Index>> indexes, boolean always) {
        List<Map<String, Object>> hints = new ArrayList<>();
        Multimaps.index(texts, ComparedText::column)
                .asMap()
                .forEach((column, some) -> join.origin(column)
                        .filter(origin -> origin.table().id().exists())
                        .ifPresent(origin -> indexes.apply(origin.table()).stream()
                                .filter(index -> index.columns().equals(List.of(origin.column())))
                                .forEach(index -> addUnheld(origin, index, List.copyOf(some), always, hints))));
        return hints;
    }

    private void addUnheld(
            Join.Origin origin,
            Index index,
            List<ComparedText> texts,
            boolean always,
            List<Map<String, Object>> hints) {
        for (List<ComparedText> batch : Lists.partition(texts, TEXTS_PER_LOOKUP)) {
            if (hintsLeft == 0) {
                return;
            }
            Set<String> held =
                    Set.copyOf(held(origin.table(), index, batch.stream().flatMap(NearestValues::spellings)));
            for (ComparedText given : batch) {
                if (hintsLeft == 0
                        || given.text().isBlank()
                        || spellings(given).anyMatch(stored -> held.contains(stored) && given.equalsStored(stored))) {
                    continue;
                }
                hintsLeft--;
                List<String> values = nearest(origin, index, given.text());
                // With no search to tell, some row may hold the text in yet another case.
                boolean isKnown = !values.isEmpty() || (always && !given.ignoresCase());
                if (isKnown && values.stream().noneMatch(given::equalsStored)) {
                    hints.add(hint(origin, "equal to", given.text(), values));
                }
            }
        }
    }

    private static Stream<String> spellings(ComparedText given) {
        return given.ignoresCase() ? inOtherCases(given.text()) : Stream.of(given.text());
    }

    private List<String> nearest(Join.Origin origin, Index index, String text) {
        try {
            return index.fuzzy()
                    ? fuzzy.nearest(snapshot, origin.table(), origin.column(), text, VALUES_PER_HINT)
                    : held(origin.table(), index, inOtherCases(text.strip()));
        } catch (ChestnutException e) {
            // The answer is right without the hint.
            warnings.accept(
                    "The values nearest to %s couldn't be looked up: %s".formatted(Quoted.of(text), e.getMessage()));
            return List.of();
        }
    }

    private Map<String, Object> hint(Join.Origin origin, String relation, String text, List<String> values) {
        String field = origin.column().name();
        warnings.accept("No row of \"%s\" has %s %s %s."
                        .formatted(origin.table().name(), field, relation, Quoted.of(text))
                + (values.isEmpty()
                        ? ""
                        : values.stream().map(Quoted::of).collect(Collectors.joining(", ", " Nearest stored: ", "."))));
        Map<String, Object> hint = new LinkedHashMap<>();
        hint.put("field", field);
        hint.put("given", text);
        hint.put("values", values);
        return hint;
    }

    private static Stream<String> inOtherCases(String text) {
        return Stream.of(text.toUpperCase(Locale.ROOT), WordUtils.capitalizeFully(text), text.toLowerCase(Locale.ROOT));
    }

    private List<String> held(Table table, Index index, Stream<String> texts) {
        List<IndexValue> values = texts.distinct()
                .map(text -> new IndexValue(index.storage(), List.of(text)))
                .toList();
        return snapshot.rows().held(table, values).stream()
                .map(IndexValue::text)
                .sorted()
                .toList();
    }
}
