package dev.chestnut.core.search;

import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.candidate.SearchContext;
import dev.chestnut.core.candidate.ValueSource;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Fit;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Resemblance;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.function.Function;

/** Search as filters use it. */
final class RankedLookup implements FuzzyLookup {
    private final Function<Snapshot, SearchContext> contextOf;
    private final DecisionStore decisions;

    RankedLookup(Function<Snapshot, SearchContext> contextOf, DecisionStore decisions) {
        this.decisions = decisions;
        this.contextOf = contextOf;
    }

    @Override
    public Resemblance resemblance(Snapshot snapshot, Table table, Filter.FieldText wanted, Trace trace) {
        SearchContext context = contextOf.apply(snapshot);
        Warnings warnings = new Warnings();
        Questions questions = context.questions(warnings);
        Index index = Targets.indexOn(table, wanted.column());
        String text = Questions.checked(wanted.text());
        Question question = index.fuzzy() ? questions.about(table, text) : questions.bySpelling(table, text);
        LikelyValues likeliest = new LikelyValues(List.of(), false);
        if (table.id().exists()) {
            if (index.fuzzy()) {
                PendingWarnings.check(snapshot, table, List.of(index), question.vector() != null, warnings);
            }
            FilteredRows whole = FilteredRows.of(context, table, Filter.ALL, trace, warnings);
            likeliest = LikelyValues.find(whole, new Criterion(index, question), trace);
        }
        warnings.list().forEach(trace::warn);
        Resemblance undecided = new FieldResemblance(context.matcher(), question.query(), likeliest);
        Answer answer = decisions.of(table).aboutText(context.rows(), List.of(wanted.column()), text, row -> true);
        return answer.isEmpty() ? undecided : new DecidedResemblance(undecided, answer, wanted.column());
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
        SearchContext context = contextOf.apply(snapshot);
        Warnings unheard = new Warnings();
        Question question = context.questions(unheard).about(table, Values.nfc(text));
        ValueSource.Pool pool = FilteredRows.whole(context, table, unheard)
                .values(index)
                .candidates(question, Math.max(ValueMatcher.FIRST_DEPTH, limit));
        return context.matcher().score(question.query(), pool.values()).stream()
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
