package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.rank.Query;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;

/** One search: ranks each table's values on their own, then merges the lists and judges them. */
final class TextSearch {
    private static final Comparator<Hit> BEST_FIRST =
            Comparator.comparingDouble(Hit::score).reversed();

    private final Stores stores;
    private final Snapshot snapshot;
    private final SearchRequest request;
    private final String text;
    private final Warnings warnings = new Warnings();
    private final Questions questions;

    TextSearch(Stores stores, Snapshot snapshot, SearchRequest request) {
        this.stores = stores;
        this.snapshot = snapshot;
        this.request = request;
        this.text = Questions.checked(request.text());
        this.questions = stores.questions(warnings);
        Limits.requireRange("The limit", request.limit(), 1, Limits.MATCHES);
        Limits.requireRange("The number of rows for each match", request.rows(), 0, Limits.REPLY);
        if (!(request.minScore() >= 0 && request.minScore() <= 1)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The minimum score must be from 0 to 1, not %s.".formatted(request.minScore()));
        }
    }

    SearchResult run() {
        List<Hit> hits = new ArrayList<>();
        for (Targets.Target target : Targets.of(snapshot, request, warnings)) {
            if (target.table().id().exists()) {
                hits.addAll(search(target));
            }
        }
        hits.sort(BEST_FIRST);
        putWholeRowsFirst(hits);
        yieldToTheBest(hits);
        List<Match> matches = present(hits);
        Judgement judgement = matches.isEmpty() ? Judgement.NONE : Verdicts.of(hits);
        return new SearchResult(judgement.verdict(), judgement.reason(), matches, warnings.list());
    }

    /** A row that has every word between its fields comes before any value that lacks one, in whichever table. */
    private static void putWholeRowsFirst(List<Hit> hits) {
        hits.stream().filter(Hit::spansAllWords).findFirst().ifPresent(whole -> {
            double behind = Math.min(whole.score(), Scores.LIKELY) / 2;
            hits.replaceAll(hit ->
                    hit.score() > behind && !hit.hasEveryWord().getAsBoolean() ? hit.scoringAtMost(behind) : hit);
            hits.sort(BEST_FIRST);
        });
    }

    /** Each table is scored as if it were the only one, but the likelier the best is, the less likely is any other's. */
    private static void yieldToTheBest(List<Hit> hits) {
        if (hits.isEmpty()) {
            return;
        }
        Hit best = hits.getFirst();
        double sure = Math.min(best.score(), Scores.BEST_INEXACT);
        hits.replaceAll(hit -> hit.table().id().equals(best.table().id())
                        || hit.score() > Scores.BEST_INEXACT
                        || Scores.tied(best.score(), hit.score())
                ? hit
                : hit.scoringAtMost(hit.score() * (1 - sure) / (1 - hit.score() * sure)));
        hits.sort(BEST_FIRST);
    }

    private List<Hit> search(Targets.Target target) {
        Table table = target.table();
        Question question = questionFor(target);
        Readiness.check(snapshot, table, target.indexes(), question.vector() != null, warnings);
        Filter filter = new RankedLookup(stores).resolve(snapshot, table, target.filter(), warnings);
        RowView view = RowView.of(stores, table, filter, Trace.untimed(), warnings);
        return new SpanSearch(view, target.indexes(), question)
                .addTo(values(view, target.indexes(), question), request.limit());
    }

    /** While a model opens, a search by spelling on another core opens the index and loads the ranker. */
    private Question questionFor(Targets.Target target) {
        Table table = target.table();
        VectorSpace space = table.vectors();
        if (space == null || !stores.models().isUntried(space.model())) {
            return questions.about(table, text);
        }
        try (ExecutorService meanwhile = Executors.newSingleThreadExecutor()) {
            meanwhile.execute(() -> rehearse(target));
            return questions.about(table, text);
        }
    }

    private void rehearse(Targets.Target target) {
        ValueMatcher matcher = stores.matcher();
        Set<String> indexes = target.indexes().stream()
                .filter(Index::fuzzy)
                .map(Index::storage)
                .collect(Collectors.toSet());
        try {
            Query query = matcher.query(target.table(), text, null);
            matcher.score(query, matcher.candidates(query, indexes, 1).values());
        } catch (ChestnutException metAgain) {
            // The search itself reports it.
        }
    }

    /**
     * The values of all the indexes are ranked as one list, since the ranker learns from it which words are common. Among
     * street types alone, {@code ST} would look like a telling half of "Chestnut Street".
     */
    private List<Hit> values(RowView view, List<Index> indexes, Question question) {
        int depth = Math.max(ValueMatcher.FIRST_DEPTH, request.limit());
        Map<IndexValue, Index> candidates = new HashMap<>();
        for (Index index : indexes) {
            Set<IndexValue> values = index.fuzzy()
                    ? view.values(index).candidates(question, depth).values()
                    : new IndexedValues(view, index).exactly(Targets.asIdentifier(text));
            values.forEach(value -> candidates.put(value, index));
        }
        List<Hit> hits = new ArrayList<>();
        for (Scored scored : stores.matcher().score(question.query(), candidates.keySet())) {
            IndexValue value = scored.value();
            Index index = Objects.requireNonNull(candidates.get(value));
            ValueSource source = index.fuzzy() ? view.values(index) : new IndexedValues(view, index);
            hits.add(new Hit(
                    view.table(),
                    index,
                    scored,
                    false,
                    () -> stores.matcher().hasEveryWord(question.query(), value.text()),
                    () -> source.rows(value),
                    () -> source.count(value),
                    () -> stores.matcher().explain(question.query(), value)));
        }
        return hits;
    }

    private List<Match> present(List<Hit> hits) {
        List<Match> matches = new ArrayList<>();
        int rowsLeft = Limits.REPLY;
        for (Hit hit : hits) {
            double score = hit.score();
            if (matches.size() == request.limit() || score < request.minScore()) {
                break;
            }
            int wanted = Math.min(request.rows(), rowsLeft);
            List<Row> rows = hit.firstRows(wanted);
            long count = rows.size() < wanted ? rows.size() : hit.count().getAsLong();
            if (count == 0) {
                continue; // Its last row went while this search ran.
            }
            if (rows.size() < Math.min(count, request.rows())) {
                warnings.add("A reply holds at most %s rows, so the last matches lack theirs."
                        .formatted(Warnings.number(Limits.REPLY)));
            }
            rowsLeft -= rows.size();
            matches.add(new Match(
                    hit.table().name(),
                    hit.index().name(),
                    hit.index().partsByName(hit.value()),
                    hit.value().text(),
                    score,
                    count,
                    rows.stream().map(hit.table()::present).toList(),
                    request.explain() ? hit.explanation().get() : null));
        }
        return matches;
    }
}
