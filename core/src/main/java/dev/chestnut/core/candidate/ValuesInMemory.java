package dev.chestnut.core.candidate;

import com.google.common.base.Suppliers;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Some values of an index, to pick candidates from by spelling. Safe for many threads. */
final class ValuesInMemory {
    private final Index index;
    private final Set<IndexValue> values;
    private final List<IndexValue> spelled;
    private final Supplier<TermPostings> postings;

    /** @param asked true of every term of the questions to come */
    ValuesInMemory(Index index, Set<IndexValue> values, Predicate<String> asked) {
        List<IndexValue> spelled =
                values.stream().filter(value -> !value.text().isBlank()).toList();
        this.index = index;
        this.values = values;
        this.spelled = spelled;
        this.postings = Suppliers.memoize(() -> new TermPostings(spelled, asked));
    }

    /** See {@link ValueSource#candidates}. */
    ValueSource.Pool closest(Question question, int depth) {
        int each = 2 * depth;
        if (values.size() <= 2 * each) {
            return new ValueSource.Pool(new LinkedHashSet<>(spelled), false);
        }
        Set<IndexValue> closest = new LinkedHashSet<>();
        ExactValues.of(index, question.text()).stream().filter(values::contains).forEach(closest::add);
        closest.addAll(postings.get().closest(question.query().terms(), each));
        spelled.stream().takeWhile(value -> closest.size() < depth).forEach(closest::add);
        return new ValueSource.Pool(closest, true);
    }
}
