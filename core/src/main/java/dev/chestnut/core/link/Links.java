package dev.chestnut.core.link;

import com.google.common.collect.EnumMultiset;
import com.google.common.collect.Iterators;
import com.google.common.collect.Multiset;
import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Reason;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The stored rows that were found for every input row. It lives no longer than its snapshot, and is for one thread. */
public final class Links {
    private static final int BATCH = 512;

    /** A stored row, and the same as the API gives it. */
    public record Found(Row row, Match match) {}

    /** @param found the assigned row first, and then the others, best first */
    public record Result(Judgement judgement, List<Found> found, boolean decided) {}

    private final Snapshot snapshot;
    private final Table table;
    private final MatchRequest request;
    private final List<Column> compared;
    private final ScoredInputs scored;
    private final InputAnswers answers;
    private final Assignment assignment;
    private final Warnings warnings;

    /** Each input row's place in {@link ScoredInputs#order}. */
    private final int[] ranks;

    /** @param request with the pairings that were used */
    Links(
            Snapshot snapshot,
            Table table,
            MatchRequest request,
            ScoredInputs scored,
            InputAnswers answers,
            Warnings warnings) {
        this.answers = answers;
        this.snapshot = snapshot;
        this.table = table;
        this.request = request;
        this.compared = request.on().stream()
                .map(pairing -> Pairings.field(table, pairing.field()))
                .distinct()
                .toList();
        this.scored = scored;
        this.assignment = new Assignment(scored, request);
        this.warnings = warnings;
        this.ranks = new int[scored.order().length];
        IntStream.range(0, ranks.length).forEach(rank -> ranks[scored.order()[rank]] = rank);
    }

    public Table table() {
        return table;
    }

    /** A result for each input row, in order. The stored rows are read as they are needed. */
    public Iterator<Result> results() {
        return Iterators.concat(IntStream.range(0, Math.ceilDiv(ranks.length, BATCH))
                .mapToObj(batch -> results(batch * BATCH, Math.min(ranks.length, (batch + 1) * BATCH))
                        .iterator())
                .iterator());
    }

    private List<Result> results(int from, int to) {
        List<Assignment.Outcome> outcomes = IntStream.range(from, to)
                .mapToObj(input -> assignment.of(ranks[input]))
                .toList();
        List<String> ids = IntStream.range(from, to)
                .boxed()
                .flatMap(input ->
                        outcomes.get(input - from).shown().stream().map(candidate -> id(ranks[input], candidate)))
                .distinct()
                .toList();
        Map<String, Row> rows = snapshot.rows().get(table, ids).stream().collect(Collectors.toMap(Row::id, row -> row));
        return IntStream.range(from, to)
                .mapToObj(input -> result(input, outcomes.get(input - from), rows))
                .toList();
    }

    private Result result(int input, Assignment.Outcome outcome, Map<String, Row> rows) {
        List<Found> found = new ArrayList<>();
        for (int candidate : outcome.shown()) {
            Row row = rows.get(id(ranks[input], candidate));
            if (row == null) {
                // Only a store with no snapshots gets here.
                throw new ChestnutException(
                        ErrorCode.CONFLICT,
                        "Rows of \"%s\" were deleted while they were matched. Try again.".formatted(table.name()));
            }
            found.add(new Found(row, present(input, candidate, row)));
        }
        return new Result(outcome.judgement(), found, answers.isDecided(input));
    }

    private String id(int rank, int candidate) {
        return scored.ids().get(scored.rows()[rank][candidate]);
    }

    private Match present(int input, int candidate, Row row) {
        ScoredInputs.Explanation explanation = request.explain()
                ? scored.explainer().explain(input, scored.rows()[ranks[input]][candidate], row)
                : null;
        Index shown = Index.madeUp(compared);
        IndexValue value = shown.valueOf(row);
        return new Match(
                table.name(),
                shown.name(),
                value == null ? List.of() : shown.partsByName(value),
                value == null ? "" : value.text(),
                scored.scores()[ranks[input]][candidate],
                1,
                List.of(table.present(row)),
                explanation == null ? null : explanation.text(),
                explanation == null ? null : explanation.evidence(),
                row.id().equals(answers.chosen(input)));
    }

    /** The stored rows that pass the filter and that no input row was {@code matched} to, in id order. */
    @MustBeClosed
    public Stream<Row> unclaimed() {
        Set<String> claimed = new HashSet<>();
        for (int rank = 0; rank < ranks.length; rank++) {
            Assignment.Outcome outcome = assignment.of(rank);
            if (outcome.judgement().verdict() == Verdict.MATCHED) {
                claimed.add(id(rank, outcome.shown().getFirst()));
            }
        }
        return new Selector(snapshot.rows())
                .select(table, Filter.parse(table, request.where()))
                .filter(row -> !claimed.contains(row.id()));
    }

    /** @param earlierWarnings those of reading the input */
    public MatchSummary summary(List<String> earlierWarnings) {
        Multiset<Verdict> verdicts = EnumMultiset.create(Verdict.class);
        int[] claims = new int[scored.ids().size()];
        long unsure = 0;
        for (int rank = 0; rank < ranks.length; rank++) {
            Assignment.Outcome outcome = assignment.of(rank);
            verdicts.add(outcome.judgement().verdict());
            unsure += outcome.judgement().reason() == Reason.UNSURE ? 1 : 0;
            if (outcome.judgement().verdict() == Verdict.MATCHED) {
                claims[scored.rows()[rank][outcome.shown().getFirst()]]++;
            }
        }
        return new MatchSummary(
                verdicts.count(Verdict.MATCHED),
                verdicts.count(Verdict.AMBIGUOUS),
                unsure,
                verdicts.count(Verdict.NONE),
                IntStream.of(claims).filter(count -> count > 1).count(),
                Math.max(
                        0,
                        scored.storedRows()
                                - IntStream.of(claims)
                                        .filter(count -> count > 0)
                                        .count()),
                request.on(),
                scored.weights(),
                Stream.concat(earlierWarnings.stream(), warnings.list().stream())
                        .toList());
    }
}
