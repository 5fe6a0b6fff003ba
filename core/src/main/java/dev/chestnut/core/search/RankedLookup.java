package dev.chestnut.core.search;

import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Fit;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Resemblance;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.List;

/** Search as filters use it. */
final class RankedLookup implements FuzzyLookup {
    private final Stores stores;

    RankedLookup(Stores stores) {
        this.stores = stores;
    }

    @Override
    public Resemblance resemblance(Snapshot snapshot, Table table, Filter.FieldText wanted, Trace trace) {
        Warnings warnings = new Warnings();
        Questions questions = stores.questions(warnings);
        Index index = Targets.indexOn(table, wanted.column());
        String text = Questions.checked(wanted.text());
        Question question = index.fuzzy() ? questions.about(table, text) : questions.bySpelling(table, text);
        Likeliest likeliest = new Likeliest(List.of(), false);
        if (table.id().exists()) {
            if (index.fuzzy()) {
                Readiness.check(snapshot, table, List.of(index), question.vector() != null, warnings);
            }
            RowView whole = RowView.of(stores, table, Filter.ALL, trace, warnings);
            likeliest = Likeliest.find(whole, new Criterion(index, question), trace);
        }
        warnings.list().forEach(trace::warn);
        return new FieldResemblance(stores.matcher(), question.query(), likeliest);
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
        return new RowRanker(RowView.whole(stores, table, unheard), criterion, List.of())
                .values(Math.max(ValueMatcher.FIRST_DEPTH, limit)).stream()
                        .filter(scored -> scored.fit() >= Scores.UNRELATED)
                        .limit(limit)
                        .map(scored -> scored.value().text())
                        .toList();
    }

    /** A filter whose {@code matches} conditions can be tested, by the default rule. */
    Filter resolve(Snapshot snapshot, Table table, Filter filter, Warnings warnings) {
        Trace trace = Trace.untimed();
        Filter resolved = filter.resolved(wanted -> resemblance(snapshot, table, wanted, trace), Fit.PASSING);
        trace.warnings().forEach(warnings::add);
        return resolved;
    }
}
