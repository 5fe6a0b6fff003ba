package dev.chestnut.core.stage;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.catalog.ModelEdits;
import dev.chestnut.core.catalog.SkippedValues;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;

/** Makes the vectors that a table lacks. A text is embedded once, however many rows or indexes hold it. */
public final class ValueEmbedder {
    private final Tenants tenants;
    private final VectorIndex vectors;
    private final Models models;
    private final SkippedValues skipped;

    /** New vectors, and the space that they belong in. */
    public record Embedded(VectorSpace space, List<VectorIndex.Entry> entries) {}

    ValueEmbedder(Tenants tenants, VectorIndex vectors, Models models, SkippedValues skipped) {
        this.tenants = tenants;
        this.vectors = vectors;
        this.models = models;
        this.skipped = skipped;
    }

    /** Those of the values that the table wants a vector for and has none of. */
    public List<IndexValue> lacking(Table table, Collection<IndexValue> values) {
        VectorSpace space = table.spaceToFill();
        if (space == null) {
            return List.of();
        }
        List<IndexValue> wanted =
                values.stream().filter(IndexValue::wantsVector).toList();
        return wanted.isEmpty() || space.fingerprint() == null ? wanted : vectors.missing(space, wanted);
    }

    /** Empty if the table needs no vector for any of the values, or the model refuses all that do. */
    public Optional<Embedded> embed(Table table, Collection<IndexValue> values) {
        return embed(table, values, (space, text) -> Optional.empty());
    }

    /** The same, where {@code unwritten} gives a text's vector if it was made before but may not be stored yet. */
    public Optional<Embedded> embed(
            Table table, Collection<IndexValue> values, BiFunction<VectorSpace, String, Optional<float[]>> unwritten) {
        VectorSpace space = table.spaceToFill();
        List<IndexValue> missing = lacking(table, values);
        if (space == null || missing.isEmpty()) {
            return Optional.empty();
        }
        if (space.fingerprint() == null) {
            new ModelEdits(tenants).pin(space, models.named(space.model()).fingerprint());
            return tenants.view(table.id().tenant())
                    .current(table.id())
                    .flatMap(pinned -> embed(pinned, values, unwritten));
        }

        Map<String, float[]> byText = fromOtherIndexes(table, space, missing);
        missing.forEach(
                value -> unwritten.apply(space, value.text()).ifPresent(vector -> byText.put(value.text(), vector)));
        List<String> texts = missing.stream()
                .map(IndexValue::text)
                .distinct()
                .filter(text -> !byText.containsKey(text))
                .toList();
        Map<String, String> refusals = new HashMap<>();
        List<Optional<float[]>> made =
                texts.isEmpty() ? List.of() : models.of(space).embedOrSkip(texts, refusals::put);
        if (made.size() != texts.size()) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE,
                    "The model %s gave %s vectors for %s texts.".formatted(space.model(), made.size(), texts.size()));
        }
        for (int i = 0; i < texts.size(); i++) {
            String text = texts.get(i);
            made.get(i).ifPresent(vector -> byText.put(text, vector));
        }
        List<VectorIndex.Entry> entries = new ArrayList<>();
        Map<IndexValue, String> reasons = new HashMap<>();
        for (IndexValue value : missing) {
            float[] vector = byText.get(value.text());
            if (vector != null) {
                entries.add(new VectorIndex.Entry(value, vector));
            } else {
                reasons.put(value, requireNonNull(refusals.get(value.text())));
            }
        }
        skipped.add(space, reasons);
        skipped.remove(space, Lists.transform(entries, VectorIndex.Entry::value));
        return entries.isEmpty() ? Optional.empty() : Optional.of(new Embedded(space, entries));
    }

    private Map<String, float[]> fromOtherIndexes(Table table, VectorSpace space, List<IndexValue> values) {
        Set<IndexValue> twins = new HashSet<>();
        for (Index index : table.fuzzyIndexes()) {
            values.stream()
                    .filter(value ->
                            index.columns().size() == 1 && !value.index().equals(index.storage()))
                    .forEach(value -> twins.add(new IndexValue(index.storage(), List.of(value.text()))));
        }
        Map<String, float[]> byText = new HashMap<>();
        vectors.get(space, twins).forEach((twin, vector) -> byText.put(twin.text(), vector));
        return byText;
    }
}
