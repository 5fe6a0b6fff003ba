package dev.chestnut.core.candidate;

import com.google.common.base.Suppliers;
import com.google.common.collect.Comparators;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.spi.VectorReader;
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
public final class ScannedValues implements ValueSource {
    /** The most rows whose values are kept in memory. */
    public static final int MOST_ROWS = 250_000;

    /** About what a row's id, its value and that value's terms take, beside their text. */
    private static final int BYTES_PER_ROW = 300;

    private final FilteredRows view;
    private final Index index;
    private final Map<IndexValue, List<String>> ids;
    private final ValuesInMemory values;
    private final Supplier<Map<IndexValue, float[]>> vectors = Suppliers.memoize(this::readVectors);

    private ScannedValues(FilteredRows view, Index index, Map<IndexValue, List<String>> ids) {
        this.view = view;
        this.index = index;
        this.ids = ids;
        this.values = new ValuesInMemory(index, ids.keySet(), term -> true);
    }

    /** The view's values: held in memory, or read in chunks if it has too many rows for that. */
    static ValueSource read(FilteredRows view, Index index) {
        Map<IndexValue, List<String>> ids = new LinkedHashMap<>();
        MemoryBudget.Reservation memory = MemoryBudget.current();
        long bytes = 0;
        try (Stream<Row> stream = view.rows()) {
            Iterator<Row> rows = stream.iterator();
            for (int read = 0; rows.hasNext(); read++) {
                if (read == MOST_ROWS) {
                    return new ChunkedValues(view, index);
                }
                Row row = rows.next();
                IndexValue value = index.valueOf(row);
                if (value != null) {
                    bytes += BYTES_PER_ROW + 2L * value.text().length();
                    memory.expect(bytes);
                    ids.computeIfAbsent(value, unseen -> new ArrayList<>(1)).add(row.id());
                }
            }
        }
        // A filter that is answered from an index gives its rows in that index's order.
        ids.values().forEach(list -> list.sort(Values::compareText));
        return new ScannedValues(view, index, ids);
    }

    @Override
    public Pool candidates(Question question, int depth) {
        Pool spelled = values.closest(question, depth);
        float[] vector = question.vector();
        if (vector == null || !spelled.more()) {
            return spelled;
        }
        Set<IndexValue> all = new LinkedHashSet<>(spelled.values());
        all.addAll(nearest(vector, depth));
        return new Pool(all, true);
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

    private List<IndexValue> nearest(float[] vector, int limit) {
        return vectors.get().entrySet().stream()
                .map(stored -> new VectorReader.Neighbour(stored.getKey(), dot(vector, stored.getValue())))
                .collect(Comparators.greatest(limit, Comparator.comparingDouble(VectorReader.Neighbour::cosine)))
                .stream()
                .map(VectorReader.Neighbour::value)
                .toList();
    }

    private Map<IndexValue, float[]> readVectors() {
        VectorSpace space = view.table().vectors();
        return space == null || !index.fuzzy() || ids.size() > FilteredRows.NARROW_ROWS
                ? Map.of()
                : view.context().vectors().get(space, ids.keySet());
    }

    private static double dot(float[] left, float[] right) {
        float sum = 0;
        for (int i = 0; i < Math.min(left.length, right.length); i++) {
            sum += left[i] * right[i];
        }
        return sum;
    }
}
