package dev.chestnut.core.search;

import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** Search as GraphQL uses it. */
final class RankedLookup implements FuzzyLookup {
    private final Stores stores;

    RankedLookup(Stores stores) {
        this.stores = stores;
    }

    @Override
    public Stream<ScoredRow> rank(
            Snapshot snapshot, Table table, Filter filter, OptionalDouble minScore, int wanted, Trace trace) {
        if (!table.id().exists() || wanted == 0) {
            return Stream.empty();
        }
        Warnings warnings = new Warnings();
        RowView view = RowView.of(stores, table, filter, trace, warnings);
        MatchesConditions conditions =
                new MatchesConditions(snapshot, view, filter.matches(), stores.questions(warnings), trace);
        Stream<ScoredRow> rows = conditions.rank(minScore.orElse(Scores.UNRELATED), wanted);

        warnings.list().forEach(trace::warn);
        return rows;
    }

    @Override
    public List<String> nearest(Snapshot snapshot, Table table, Column column, String text, int limit) {
        Index index = Targets.indexOn(table, column);
        if (!index.fuzzy()
                || !table.id().exists()
                || Questions.isBlank(text)
                || text.length() > Questions.LONGEST_TEXT) {
            return List.of();
        }
        Warnings unheard = new Warnings();
        Criterion criterion = new Criterion(index, stores.questions(unheard).about(table, Values.nfc(text)));
        return new RowRanker(
                        RowView.whole(stores, table, unheard),
                        criterion,
                        List.of(),
                        Combination.REQUIRED,
                        Trace.untimed())
                .values(Math.max(ValueMatcher.FIRST_DEPTH, limit)).stream()
                        .filter(scored -> scored.fit() >= Scores.UNRELATED)
                        .limit(limit)
                        .map(scored -> scored.value().text())
                        .toList();
    }
}
