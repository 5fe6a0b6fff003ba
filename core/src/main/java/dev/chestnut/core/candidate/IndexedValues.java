package dev.chestnut.core.candidate;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Values from the spelling and vector indexes, less those that no row of the view holds. */
public final class IndexedValues implements ValueSource {
    /** Past this depth it is cheaper to read the rows than to look at more values that turn out to be useless. */
    private static final int DEEPEST = 20_000;

    private static final int MOST_GROWTH = 8;

    private final FilteredRows view;
    private final RowReader store;
    private final Index index;

    public IndexedValues(FilteredRows view, Index index) {
        this.view = view;
        this.store = view.context().rows();
        this.index = index;
    }

    @Override
    public Pool candidates(Question question, int depth) {
        Set<IndexValue> live = new LinkedHashSet<>();
        Set<IndexValue> seen = new HashSet<>();
        keepLive(ExactValues.of(index, question.text()), seen, live);
        int reach = depth;
        ValueMatcher.Candidates found = find(question, reach);
        // Each value that is dead or filtered out is made up for, so that it crowds out no other.
        int wanted = found.values().size();
        while (true) {
            keepLive(found.values(), seen, live);
            if (live.size() >= wanted || !found.more()) {
                return new Pool(live, found.more());
            }
            if (reach >= Math.max(DEEPEST, depth)) {
                Pool scanned = view.scan(index).candidates(question, depth);
                live.addAll(scanned.values());
                return new Pool(live, scanned.more());
            }
            long growth = Math.clamp(Math.ceilDiv(wanted, live.size() + 1), 2, MOST_GROWTH);
            reach = (int) Math.min(reach * growth, Math.max(DEEPEST, depth));
            found = find(question, reach);
        }
    }

    /** The values that equal a text and that a row of the view holds, which an exact index can tell too. */
    public Set<IndexValue> exactly(String text) {
        return ExactValues.of(index, text).stream().filter(this::hasRowInView).collect(Collectors.toSet());
    }

    @Override
    @MustBeClosed
    public Stream<Row> rows(IndexValue value) {
        return store.lookup(view.table(), value, null).filter(view::passes);
    }

    @Override
    public long count(IndexValue value) {
        if (!view.filtered()) {
            return store.count(view.table(), value);
        }
        try (Stream<Row> rows = rows(value)) {
            return rows.count();
        }
    }

    private ValueMatcher.Candidates find(Question question, int depth) {
        return view.context().matcher().candidates(question.query(), Set.of(index.storage()), depth);
    }

    private void keepLive(Collection<IndexValue> values, Set<IndexValue> seen, Set<IndexValue> live) {
        List<IndexValue> fresh = values.stream().filter(seen::add).toList();
        Predicate<IndexValue> isLive = view.filtered() ? this::hasRowInView : store.held(view.table(), fresh)::contains;
        fresh.stream().filter(isLive).forEach(live::add);
    }

    private boolean hasRowInView(IndexValue value) {
        if (view.rulesOut(index, value)) {
            return false;
        }
        try (Stream<Row> rows = rows(value)) {
            return rows.findAny().isPresent();
        }
    }
}
