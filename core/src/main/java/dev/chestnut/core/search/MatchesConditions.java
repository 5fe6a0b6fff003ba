package dev.chestnut.core.search;

import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup.ScoredRow;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The {@code matches} conditions of one filter, applied to the rows that pass its exact ones. */
final class MatchesConditions {
    private final RowView view;
    private final RowRanker ranker;

    MatchesConditions(
            Snapshot snapshot, RowView view, List<Filter.FieldText> conditions, Questions questions, Trace trace) {
        this.view = view;
        Table table = view.table();
        List<Criterion> criteria = new ArrayList<>();
        for (Filter.FieldText condition : conditions) {
            Index index = Targets.indexOn(table, condition.column());
            String text = Questions.checked(condition.text());
            criteria.add(new Criterion(
                    index, index.fuzzy() ? questions.about(table, text) : questions.bySpelling(table, text)));
        }
        List<Index> indexes = criteria.stream().map(Criterion::index).distinct().toList();
        if (indexes.stream().anyMatch(Index::fuzzy)) {
            indexes = indexes.stream().filter(Index::fuzzy).toList();
            boolean byMeaning = criteria.stream().anyMatch(one -> one.question().vector() != null);
            Readiness.check(snapshot, table, indexes, byMeaning, view.warnings());
        }
        Index leading = RowRanker.mostTellingFirst(view, indexes).getFirst();
        criteria.sort(Comparator.comparing(criterion -> !criterion.index().equals(leading)));
        this.ranker = new RowRanker(
                view, criteria.getFirst(), criteria.subList(1, criteria.size()), Combination.REQUIRED, trace);
    }

    /** The best rows, by falling score and then by id. Which values are ranked doesn't depend on {@code wanted}. */
    Stream<ScoredRow> rank(double minScore, int wanted) {
        return ranker.read(best(minScore, wanted));
    }

    /** The view's rows that are not clearly unrelated to the conditions. */
    RowView passing() {
        BestRows best = best(Scores.UNRELATED, Integer.MAX_VALUE);
        Set<String> ids = best.entries().stream().map(BestRows.Entry::id).collect(Collectors.toSet());
        return RowView.of(
                view.stores(),
                view.table(),
                () -> ranker.read(best).map(ScoredRow::row),
                row -> ids.contains(row.id()),
                view.warnings());
    }

    private BestRows best(double minScore, int wanted) {
        BestRows best = new BestRows(minScore, wanted, wanted);
        ranker.collect(ranker.allValues(ValueMatcher.FIRST_DEPTH, minScore), Scored::fit, best);
        return best;
    }
}
