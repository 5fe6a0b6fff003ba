package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.IndexedValues;
import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.candidate.SearchContext;
import dev.chestnut.core.candidate.ValueSource;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.decision.TableDecisions;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.rank.QueryText;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One search: ranks each table's values on their own, then merges the lists and judges them. */
final class TextSearch {
    private static final Comparator<Hit> BEST_FIRST =
            Comparator.comparingDouble(Hit::score).reversed();

    private static final double SURE_BY_SPELLING = 0.9;

    /** About what the ranker holds for each value that it scores. */
    private static final int BYTES_PER_CANDIDATE = 2048;

    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final SearchContext context;
    private final DecisionStore decisions;
    private final Snapshot snapshot;
    private final SearchRequest request;
    private final String text;
    private final Warnings warnings = new Warnings();
    private final Questions questions;

    /** The hits that decisions chose. */
    private final List<Hit> chosen = new ArrayList<>();

    private boolean decided;

    TextSearch(SearchContext context, DecisionStore decisions, Snapshot snapshot, SearchRequest request) {
        this.decisions = decisions;
        this.context = context;
        this.snapshot = snapshot;
        this.request = request;
        this.text = Questions.checked(request.text());
        this.questions = context.questions(warnings);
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
        if (!chosen.isEmpty()) {
            hits.replaceAll(hit -> hit.scoringAtMost(Scores.UNRELATED));
            hits.addAll(0, chosen);
        }
        List<Match> matches = present(hits);
        Judgement judgement = matches.isEmpty() ? Judgement.NONE : Verdicts.of(hits);
        return new SearchResult(judgement.verdict(), judgement.reason(), matches, warnings.list(), decided);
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
        Filter filter =
                new RankedLookup(same -> context, decisions).resolve(snapshot, table, target.filter(), warnings);
        FilteredRows view = FilteredRows.of(context, table, filter, Trace.untimed(), warnings);
        Answer answer = decisions.of(table).aboutText(context.rows(), decidedFields(target), text, view::passes);
        decided |= !answer.isEmpty();
        Set<String> settled = new HashSet<>(answer.refused());
        if (!answer.chosen().isEmpty()) {
            chosen.add(hitOn(target, answer.chosen()));
            answer.chosen().forEach(row -> settled.add(row.id()));
        }
        view = view.without(settled);
        boolean byMeaning = canEmbed(target);
        Question question = questions.bySpelling(table, text);
        List<Hit> hits = byMeaning && question.query().isEveryday() ? List.of() : rank(view, target, question);
        if (byMeaning && !isSure(hits)) {
            question = questions.about(table, text);
            byMeaning = question.vector() != null;
            hits = rank(view, target, question);
        }
        PendingWarnings.check(snapshot, table, target.indexes(), byMeaning, warnings);
        return hits;
    }

    private List<Hit> rank(FilteredRows view, Targets.Target target, Question question) {
        return new SpanSearch(view, target.indexes(), question)
                .addTo(values(view, target.indexes(), question), request.limit());
    }

    /** Whether spelling has left nothing for the model to settle. Running it would take most of a search's time. */
    private static boolean isSure(List<Hit> hits) {
        List<Hit> sorted = hits.stream().sorted(BEST_FIRST).toList();
        return Verdicts.of(sorted).verdict() == Verdict.MATCHED
                && sorted.getFirst().score() >= SURE_BY_SPELLING;
    }

    /** A search that names no index is for any field, and so is answered by a decision about any. */
    private List<Column> decidedFields(Targets.Target target) {
        return request.index() == null
                ? target.table().columns()
                : target.indexes().stream()
                        .flatMap(index -> index.columns().stream())
                        .distinct()
                        .toList();
    }

    /** The searched indexes on a field that the text was decided for, or else all of them. */
    private List<Index> decidedIndexes(Targets.Target target) {
        TableDecisions known = decisions.of(target.table());
        List<Index> indexes = target.indexes().stream()
                .filter(index -> index.columns().stream()
                        .anyMatch(field ->
                                !known.about(Map.of(field.storage(), text)).isEmpty()))
                .toList();
        return indexes.isEmpty() ? target.indexes() : indexes;
    }

    /** Shows chosen rows by the value of theirs, in a {@linkplain #decidedIndexes decided index}, that is most like the text. */
    private Hit hitOn(Targets.Target target, List<Row> rows) {
        Map<IndexValue, Index> values = new LinkedHashMap<>();
        for (Index index : decidedIndexes(target)) {
            IndexValue value = index.valueOf(rows.getFirst());
            if (value != null) {
                values.put(value, index);
            }
        }
        Index whole = Index.madeUp(target.table().columns());
        IndexValue value = Stream.concat(
                        context
                                .matcher()
                                .score(context.matcher().query(target.table(), text, null), values.keySet())
                                .stream()
                                .map(Scored::value),
                        Stream.concat(values.keySet().stream(), Stream.ofNullable(whole.valueOf(rows.getFirst()))))
                .findFirst()
                .orElseGet(() ->
                        new IndexValue("", Collections.nCopies(whole.columns().size(), "")));
        return new Hit(
                target.table(),
                values.getOrDefault(value, whole),
                new Scored(value, Scores.EXACT, Scores.EXACT),
                false,
                () -> true,
                rows::stream,
                rows::size,
                () -> Answer.EXPLANATION);
    }

    /** While a model opens, a search by spelling on another core opens the index and loads the ranker. */
    private boolean canEmbed(Targets.Target target) {
        Table table = target.table();
        VectorSpace space = table.vectors();
        if (space == null || !context.models().isUntried(space.model())) {
            return questions.canEmbed(table, text);
        }
        try (ExecutorService meanwhile = Executors.newSingleThreadExecutor()) {
            meanwhile.execute(() -> rehearse(target));
            return questions.canEmbed(table, text);
        }
    }

    private void rehearse(Targets.Target target) {
        ValueMatcher matcher = context.matcher();
        Set<String> indexes = target.indexes().stream()
                .filter(Index::fuzzy)
                .map(Index::storage)
                .collect(Collectors.toSet());
        try {
            QueryText query = matcher.query(target.table(), text, null);
            matcher.score(query, matcher.candidates(query, indexes, 1).values());
        } catch (ChestnutException metAgain) {
            // The search itself reports it.
        }
    }

    /**
     * The values of all the indexes are ranked as one list, since the ranker learns from it which words are common. Among
     * street types alone, {@code ST} would look like a telling half of "Chestnut Street".
     */
    private List<Hit> values(FilteredRows view, List<Index> indexes, Question question) {
        int depth = Math.max(ValueMatcher.FIRST_DEPTH, request.limit());
        memory.expect((long) BYTES_PER_CANDIDATE * depth * indexes.size());
        Map<IndexValue, Index> candidates = new HashMap<>();
        for (Index index : indexes) {
            Set<IndexValue> values = index.fuzzy()
                    ? view.values(index).candidates(question, depth).values()
                    : new IndexedValues(view, index).exactly(Targets.asIdentifier(text));
            values.forEach(value -> candidates.put(value, index));
        }
        List<Hit> hits = new ArrayList<>();
        for (Scored scored : context.matcher().score(question.query(), candidates.keySet())) {
            IndexValue value = scored.value();
            Index index = Objects.requireNonNull(candidates.get(value));
            ValueSource source = index.fuzzy() ? view.values(index) : new IndexedValues(view, index);
            hits.add(new Hit(
                    view.table(),
                    index,
                    scored,
                    false,
                    () -> context.matcher().hasEveryWord(question.query(), value.text()),
                    () -> source.rows(value),
                    () -> source.count(value),
                    () -> context.matcher().explain(question.query(), value)));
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
            List<Map<String, @Nullable Object>> rows = firstRows(hit, wanted);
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
                    rows,
                    request.explain() ? hit.explanation().get() : null,
                    null,
                    chosen.contains(hit)));
        }
        return matches;
    }

    private List<Map<String, @Nullable Object>> firstRows(Hit hit, int limit) {
        if (limit == 0) {
            return List.of();
        }
        try (Stream<Row> all = hit.rows().open()) {
            return all.limit(limit)
                    .map(hit.table()::present)
                    .map(memory::reserveFor)
                    .toList();
        }
    }
}
