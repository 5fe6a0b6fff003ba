package dev.chestnut.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Records the values that a model refused. They have no vector, and are neither pending nor missing. */
public final class SkippedValues {
    private static final int MOST_NAMED = 10;

    private final Catalog catalog;

    public SkippedValues(Catalog catalog) {
        this.catalog = catalog;
    }

    /** @param reasons for each value, a sentence that names it */
    public void add(VectorSpace space, Map<IndexValue, String> reasons) {
        if (!reasons.isEmpty()) {
            Map<String, String> entries = new HashMap<>();
            reasons.forEach((value, reason) -> entries.put(key(space, value), reason));
            var unused = catalog.putAbsent(entries);
        }
    }

    /** Those of the values that were not skipped. */
    public List<IndexValue> without(VectorSpace space, List<IndexValue> values) {
        Set<String> skipped = values.isEmpty() ? Set.of() : keys(space);
        return skipped.isEmpty()
                ? values
                : values.stream()
                        .filter(value -> !skipped.contains(key(space, value)))
                        .toList();
    }

    /** Sentences that name some of the values, and count the rest. */
    public List<String> describe(VectorSpace space) {
        List<String> keys = catalog.keys(prefix(space));
        List<String> sentences = new ArrayList<>();
        keys.stream()
                .limit(MOST_NAMED)
                .map(catalog::get)
                .filter(Objects::nonNull)
                .forEach(entry -> sentences.add(entry.value() + " It is found by spelling alone."));
        if (keys.size() > MOST_NAMED) {
            sentences.add("The model refused %s values in all.".formatted(keys.size()));
        }
        return sentences;
    }

    /** Forgets values that have got a vector after all, or that no row holds any more. */
    public void remove(VectorSpace space, Collection<IndexValue> values) {
        Set<String> skipped = keys(space);
        if (!skipped.isEmpty()) {
            values.stream()
                    .map(value -> key(space, value))
                    .filter(skipped::contains)
                    .forEach(catalog::removeAll);
        }
    }

    public void drop(VectorSpace space) {
        catalog.removeAll(prefix(space));
    }

    private Set<String> keys(VectorSpace space) {
        return Set.copyOf(catalog.keys(prefix(space)));
    }

    private static String key(VectorSpace space, IndexValue value) {
        return prefix(space) + Hashing.sha256().hashString(Json.write(List.of(value.index(), value.parts())), UTF_8);
    }

    private static String prefix(VectorSpace space) {
        return "skipped/" + space.table().uid() + "/" + space.number() + "/";
    }
}
