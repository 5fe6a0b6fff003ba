package dev.chestnut.core.link;

import com.google.common.base.Suppliers;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.decision.StoredDecision;
import dev.chestnut.core.decision.TableDecisions;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.FieldMatcher;
import dev.chestnut.core.search.Limits;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Links input rows to a table's, and groups a table's own. Safe for many threads. */
public final class Linker {
    private static final int MOST_TOP = 100;

    private final Searcher searcher;
    private final DecisionStore decisions;
    private final KeptWeights kept;
    private final Supplier<Blends> blends;

    public Linker(Searcher searcher, DecisionStore decisions, KeptWeights kept, Supplier<Blends> blends) {
        this.decisions = decisions;
        this.searcher = searcher;
        this.kept = kept;
        this.blends = Suppliers.memoize(blends::get);
    }

    /** Fails as {@link #link} would for a fault in the request itself, so that no input need be read first. */
    public static void check(Table table, MatchRequest request) {
        Limits.requireRange("The number of top rows", request.top(), 1, MOST_TOP);
        if (!(request.minScore() >= 0 && request.minScore() <= 1)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "The least score must be from 0 to 1, not " + request.minScore() + ".");
        }
        var unused = Filter.parse(table, request.where());
        Stream.concat(request.on().stream(), request.same().stream())
                .forEach(pairing -> Pairings.field(table, pairing.field()));
    }

    /** @param progress may throw to stop the work */
    public Links link(Snapshot snapshot, Table table, MatchRequest asked, InputTable input, Progress progress) {
        check(table, asked);
        MatchRequest request = paired(snapshot, table, asked, input);
        Pairings pairings = Pairings.of(table, input, request.on(), request.same());
        Pairings.Cells cells = pairings.read(input);
        Warnings warnings = warningsOn(snapshot, table);
        LinkTable.Shape shape = new LinkTable.Shape(
                pairings.onFields(),
                pairings.sameFields(),
                pairings.lead(),
                table.schema().synonyms());
        Supplier<LinkTable> linked =
                Suppliers.memoize(() -> LinkTables.read(snapshot, table, shape, request.where(), progress));
        TableDecisions decided = decisions.of(table);
        InputAnswers answers = new InputAnswers(
                decided,
                snapshot.rows(),
                table,
                request,
                pairings,
                cells,
                otherCells(snapshot, table, request, input, pairings, decided));
        ScoredInputs scored;
        if (pairings.on().size() == 1 && pairings.lead().type() == FieldType.STRING) {
            FieldMatcher matcher =
                    searcher.matcher(snapshot, table, pairings.lead(), pairings.sameFields(), request, warnings);
            ViewSearch view = matcher.findsCandidatesQuickly()
                    ? null
                    : new ViewSearch(
                            linked.get(), linked.get().read(cells, warnings).rows, matcher, answers, request.top());
            scored = FieldLinker.run(matcher, view, cells, answers, request, progress);
        } else {
            scored = new RowLinker(
                            table,
                            linked.get(),
                            linked.get().read(cells, warnings),
                            answers,
                            new Lessons(decided, snapshot.rows(), table, linked.get()),
                            request,
                            progress)
                    .run(blends.get(), kept);
        }
        return new Links(snapshot, table, request, scored, answers, warnings);
    }

    /** The request, with columns paired for it if it names none. */
    public static MatchRequest paired(Snapshot snapshot, Table table, MatchRequest request, InputTable input) {
        return request.on().isEmpty() ? request.withOn(pair(snapshot, table, request, input)) : request;
    }

    /** Each input row as a decision about it gives it: by the names of the paired fields. */
    public static List<Map<String, String>> inputs(Table table, MatchRequest request, InputTable input) {
        Pairings pairings = Pairings.of(table, input, request.on(), request.same());
        Pairings.Cells cells = pairings.read(input);
        return IntStream.range(0, cells.rows())
                .mapToObj(row -> pairings.row(cells, row, Column::name))
                .toList();
    }

    /**
     * A decision may name fields that this call doesn't compare, while the input has columns for them all the same. So
     * where some do, an input row is known by the columns that would be paired by default too.
     */
    private static IntFunction<Map<String, String>> otherCells(
            Snapshot snapshot,
            Table table,
            MatchRequest request,
            InputTable input,
            Pairings compared,
            TableDecisions decided) {
        List<Column> fields = Stream.concat(compared.onFields().stream(), compared.sameFields().stream())
                .toList();
        if (input.columns().size() <= fields.size() || !decided.namesOtherThan(fields)) {
            return row -> Map.of();
        }
        try {
            Pairings all =
                    Pairings.of(table, input, pair(snapshot, table, request.withSame(List.of()), input), List.of());
            Pairings.Cells cells = all.read(input);
            return row -> all.row(cells, row, Column::storage);
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.INVALID_REQUEST && e.code() != ErrorCode.INVALID_DATA) {
                throw e;
            }
            // Columns that were not asked for must not fail the call.
            return row -> Map.of();
        }
    }

    private static List<MatchRequest.Pairing> pair(
            Snapshot snapshot, Table table, MatchRequest request, InputTable input) {
        try (Stream<Row> rows = snapshot.rows().scan(table, null)) {
            return AutoPairing.of(
                    table,
                    input,
                    request.same(),
                    rows.limit(AutoPairing.STORED_ROWS_SAMPLED).toList());
        }
    }

    /** @param progress may throw to stop the work */
    public Duplicates duplicates(Snapshot snapshot, Table table, DuplicatesRequest request, Progress progress) {
        List<Column> same =
                request.same().stream().map(name -> Pairings.field(table, name)).toList();
        List<Column> named =
                request.on().stream().map(name -> Pairings.field(table, name)).toList();
        List<Column> on = table.columns().stream()
                .filter(column -> named.isEmpty()
                        ? !table.key().contains(column) && !same.contains(column)
                        : named.contains(column))
                .toList();
        if (on.isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" has no other field to compare. Name one with %s.".formatted(table.name(), Option.ON));
        }
        Pairings.requireFew(on.size());
        Warnings warnings = warningsOn(snapshot, table);
        LinkTable linked =
                read(snapshot, table, on, (named.isEmpty() ? on : named).getFirst(), same, request, progress);
        List<StoredField> fields = linked.stored.fields;
        List<Column> telling = on.stream()
                .filter(column -> !fields.get(on.indexOf(column)).numbersRows)
                .toList();
        if (named.isEmpty() && telling.size() < on.size() && !telling.isEmpty()) {
            on.stream()
                    .filter(column -> !telling.contains(column))
                    .forEach(column -> warnings.add(
                            "\"%s\" was not compared, since it gives every row a number of its own. To compare it, name the fields with %s."
                                    .formatted(column.name(), Option.ON)));
            linked = read(snapshot, table, telling, telling.getFirst(), same, request, progress);
        }
        StoredRows stored = linked.stored;
        InputRows rows = new InputRows(stored, stored.rows);
        int[] distinct = rows.distinct();
        KeyIndex index = stored.indexOf(distinct);
        Sample sample = new Sample(stored, index, rows, distinct, () -> progress.update(Progress.Step.LEARNING, 0, -1));
        List<StoredDecision> newestFirst = decisions.of(table).ofPairs().reversed();
        List<DecidedPair> decided =
                DecidedPair.of(newestFirst, NamedRows.of(snapshot.rows(), table, newestFirst), linked);
        LinkWeights learned = new DuplicateLearner(sample)
                .learn(LinkWeights.starting(stored, blends.get().duplicates()));
        LinkWeights weights = learned;
        if (!decided.isEmpty()) {
            Grouper undecided = new Grouper(stored, rows, learned, new Partition(stored.size()));
            var unused = undecided.run(index, done -> progress.update(Progress.Step.LEARNING, 0, -1));
            weights = DecisionLearner.ofDuplicates(sample, learned, undecided, decided);
        }
        Partition partition = new Partition(stored.size());
        for (DecidedPair pair : decided) {
            if (!partition.decide(pair.row(), pair.other(), pair.same())) {
                warnings.add("Some decisions contradict each other, and the newer ones were followed.");
            }
        }
        Grouper grouper = new Grouper(stored, rows, weights, partition);
        List<Grouper.Members> groups =
                grouper.run(index, done -> progress.update(Progress.Step.MATCHING, done, distinct.length));
        return new Duplicates(
                snapshot,
                table,
                request,
                linked,
                groups,
                grouper::doubts,
                new Explanations(linked, rows, weights),
                warnings.list());
    }

    private LinkTable read(
            Snapshot snapshot,
            Table table,
            List<Column> on,
            Column lead,
            List<Column> same,
            DuplicatesRequest request,
            Progress progress) {
        return LinkTables.read(
                snapshot,
                table,
                new LinkTable.Shape(on, same, lead, table.schema().synonyms()),
                request.where(),
                progress);
    }

    private static Warnings warningsOn(Snapshot snapshot, Table table) {
        Warnings warnings = new Warnings();
        if (!table.id().exists()) {
            warnings.add("The collection \"%s\" has no rows of \"%s\"."
                    .formatted(snapshot.scope().collection(), table.name()));
        }
        return warnings;
    }
}
