package dev.chestnut.core.search;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Values gathered by reading a view's rows: for a narrow filter, an index that is still being filled, or a field that
 * has none.
 */
final class ScannedValues implements ValueSource {
    /** The most rows whose values are kept in memory. */
    static final int MOST_ROWS = 250_000;

    private final RowView view;
    private final Index index;
    private final Map<IndexValue, List<String>> ids = new LinkedHashMap<>();
    private final Supplier<TermPostings> postings = Suppliers.memoize(() -> new TermPostings(spelled()));
    private final Supplier<Map<IndexValue, float[]>> vectors = Suppliers.memoize(this::readVectors);
    private final boolean whole;

    ScannedValues(RowView view, Index index) {
        this.view = view;
        this.index = index;
        try (Stream<Row> stream = view.rows()) {
            Iterator<Row> rows = stream.iterator();
            for (int read = 0; read < MOST_ROWS && rows.hasNext(); read++) {
                Row row = rows.next();
                IndexValue value = index.valueOf(row);
                if (value != null) {
                    ids.computeIfAbsent(value, unseen -> new ArrayList<>(1)).add(row.id());
                }
            }
            whole = !rows.hasNext();
        }
        // A filter that is answered from an index gives its rows in that index's order.
        ids.values().forEach(list -> list.sort(Values::compareText));
    }

    /** Whether every row of the view was read. */
    boolean whole() {
        return whole;
    }

    @Override
    public Pool candidates(Question question, int depth) {
        if (!whole) {
            view.warnings().add(cutShort());
        }
        int each = 2 * depth;
        if (ids.size() <= 2 * each) {
            return new Pool(new LinkedHashSet<>(spelled()), false);
        }
        Set<IndexValue> values = new LinkedHashSet<>();
        ExactValues.of(index, question.text()).stream().filter(ids::containsKey).forEach(values::add);
        values.addAll(postings.get().closest(question.query().terms(), each));
        float[] vector = question.vector();
        if (vector != null) {
            values.addAll(nearest(vector, depth));
        }
        ids.keySet().stream()
                .filter(value -> !value.text().isBlank())
                .takeWhile(value -> values.size() < depth)
                .forEach(values::add);
        return new Pool(values, true);
    }

    @Override
    @MustBeClosed
    public Stream<Row> rows(IndexValue value) {
        // A row may have changed since it was scanned.
        return view.get(ids.getOrDefault(value, List.of())).filter(row -> value.equals(index.valueOf(row)));
    }

    @Override
    public long count(IndexValue value) {
        return ids.getOrDefault(value, List.of()).size();
    }

    private List<IndexValue> spelled() {
        return ids.keySet().stream().filter(value -> !value.text().isBlank()).toList();
    }

    private List<IndexValue> nearest(float[] vector, int limit) {
        return vectors.get().entrySet().stream()
                .map(stored -> new VectorIndex.Neighbour(stored.getKey(), dot(vector, stored.getValue())))
                .collect(Comparators.greatest(limit, Comparator.comparingDouble(VectorIndex.Neighbour::cosine)))
                .stream()
                .map(VectorIndex.Neighbour::value)
                .toList();
    }

    private Map<IndexValue, float[]> readVectors() {
        VectorSpace space = view.table().vectors();
        return space == null || !index.fuzzy() || ids.size() > RowView.NARROW_ROWS
                ? Map.of()
                : view.stores().vectors().get(space, ids.keySet());
    }

    private static double dot(float[] left, float[] right) {
        float sum = 0;
        for (int i = 0; i < Math.min(left.length, right.length); i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }

    private String cutShort() {
        String fix = index.fuzzy()
                ? "Narrow the filter, or run \"chestnut embed\" if the index is still being built."
                : "Give it a fuzzy index: add it to the schema's \"indexes\", or load with --match %s."
                        .formatted(index.name());
        return "Only the first %s rows of \"%s\" were read for %s, so a better match may be missed. %s"
                .formatted(Warnings.number(MOST_ROWS), view.table().name(), index.name(), fix);
    }
}
