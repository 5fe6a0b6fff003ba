package dev.chestnut.core.search;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchRequest.Pairing;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.query.ScoredRow;
import dev.chestnut.core.rank.Judgement;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the best stored rows for input rows, a batch at a time. Lives no longer than its snapshot. */
public final class RowMatcher {
    /** Enough for the model to group texts by length, and few enough for progress to show. */
    public static final int BATCH_ROWS = 512;

    private static final int MOST_TOP = 100;

    /** How many rows that fit equally are given, when {@code top} is less. */
    private static final int TIES_SHOWN = 10;

    /** Without its name, a city doesn't say which row was meant, even if just one lies there. */
    private static final double WITHOUT_LEAD = 0.8 * Scores.PLAUSIBLE;

    /** The texts of one input row, in the order of the request's {@code on} and {@code same}. A blank is empty. */
    public record Cells(List<String> on, List<String> same) {}

    /** The stored rows that fit one input row, best first. */
    public record Result(Judgement judgement, List<ScoredRow> rows) {
        static final Result NOTHING = new Result(Judgement.NONE, List.of());
    }

    /** @param texts see {@link #texts} */
    private record Task(Cells cells, Map<Index, String> texts) {}

    private final Stores stores;
    private final Snapshot snapshot;
    private final Table table;
    private final int top;
    private final int depth;
    private final Warnings warnings = new Warnings();
    private final List<Index> paired;
    private final List<Index> fields;
    private final Index shown;
    private final List<Column> sameColumns;
    private final SameRows same;
    private boolean checked;

    RowMatcher(Stores stores, Snapshot snapshot, MatchRequest request) {
        Limits.requireRange("The number of top rows", request.top(), 1, MOST_TOP);
        if (request.on().isEmpty()) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST, "Say what to compare, with at least one --on COLUMN=FIELD.");
        }
        Targets.requireCollection(snapshot);
        this.stores = stores;
        this.snapshot = snapshot;
        this.table = snapshot.table(request.schema());
        snapshot.hold(table);
        this.top = request.top();
        this.depth = Math.max(ValueMatcher.FIRST_DEPTH, top);
        this.paired = request.on().stream()
                .map(pairing -> Targets.indexOn(table, column(pairing)))
                .toList();
        this.sameColumns = request.same().stream().map(this::column).toList();
        List<Index> distinct = paired.stream().distinct().toList();
        RowView whole = RowView.whole(stores, table, warnings);
        this.fields = RowRanker.mostTellingFirst(whole, distinct);
        this.shown = Targets.madeUp(
                distinct.stream().map(index -> index.columns().getFirst()).toList());
        this.same = new SameRows(whole, sameColumns);
        if (!table.id().exists()) {
            warnings.add("The collection \"%s\" has no rows of \"%s\"."
                    .formatted(snapshot.scope().collection(), table.name()));
        }
    }

    public Table table() {
        return table;
    }

    /** The field of each of the request's {@code same} pairings. */
    public List<Column> sameColumns() {
        return sameColumns;
    }

    public long storedRows() {
        return stores.rows().count(table);
    }

    /** What has made the batches so far less than whole. */
    public List<String> warnings() {
        return warnings.list();
    }

    /** A result for each row, in order. Uses all cores, and is called by one thread at a time. */
    public List<Result> match(List<Cells> batch) {
        List<Task> tasks = batch.stream()
                .distinct()
                .map(cells -> new Task(cells, texts(cells)))
                .toList();
        Map<Cells, Result> byCells = new ConcurrentHashMap<>();
        tasks.parallelStream().forEach(task -> obvious(task).ifPresent(result -> byCells.put(task.cells(), result)));
        List<Task> open = tasks.stream()
                .filter(task -> !byCells.containsKey(task.cells()))
                .toList();
        Map<String, Question> embedded = embed(open);
        open.stream().collect(Collectors.groupingBy(task -> task.cells().same())).values().parallelStream()
                .forEach(group -> byCells.putAll(matchAll(group, embedded)));
        return batch.stream()
                .map(cells -> Objects.requireNonNull(byCells.get(cells)))
                .toList();
    }

    /** A stored row as a match on the compared fields. */
    public Match present(ScoredRow scored) {
        IndexValue value = Objects.requireNonNull(shown.valueOf(scored.row()));
        return new Match(
                table.name(),
                shown.name(),
                shown.partsByName(value),
                value.text(),
                scored.score(),
                1,
                List.of(table.present(scored.row())),
                null);
    }

    private Column column(Pairing pairing) {
        String name = pairing.field();
        return table.columns().stream()
                .filter(column -> table.schema().field(name).isEmpty()
                        && column.field().label().equals(name))
                .findFirst()
                .orElseGet(() -> table.column(name));
    }

    /** The text for each field that has one, most telling field first. Columns paired with one field are joined. */
    private Map<Index, String> texts(Cells cells) {
        Map<Index, String> texts = new LinkedHashMap<>();
        for (Index field : fields) {
            String text = IntStream.range(0, paired.size())
                    .filter(i -> paired.get(i).equals(field))
                    .mapToObj(cells.on()::get)
                    .filter(cell -> !Questions.isBlank(cell))
                    .collect(Collectors.joining(" "));
            if (text.length() > Questions.LONGEST_TEXT) {
                warnings.add("Some input rows are unmatched because their text for %s has over %s characters."
                        .formatted(field.name(), Warnings.number(Questions.LONGEST_TEXT)));
                return Map.of();
            }
            if (!text.isEmpty()) {
                texts.put(field, Values.nfc(text));
            }
        }
        return texts;
    }

    /** Nothing can beat or tie with a row that has the input's very texts, so such input is neither embedded nor ranked. */
    private Optional<Result> obvious(Task task) {
        Optional<RowView> view = task.texts().isEmpty()
                ? Optional.empty()
                : same.equalTo(task.cells().same());
        if (view.isEmpty()) {
            return Optional.of(Result.NOTHING);
        }
        Index lead = fields.getFirst();
        String text = task.texts().get(lead);
        if (top > 1 || text == null || !view.get().values(lead).findsRowsQuickly()) {
            return Optional.empty();
        }
        try (Stream<Row> rows = view.get().values(lead).rows(new IndexValue(lead.storage(), List.of(text)))) {
            List<ScoredRow> equal = rows.filter(row -> hasTexts(row, task))
                    .limit(TIES_SHOWN)
                    .map(row -> new ScoredRow(row, Scores.EXACT))
                    .toList();
            return equal.isEmpty() ? Optional.empty() : Optional.of(judge(equal));
        }
    }

    private static boolean hasTexts(Row row, Task task) {
        return task.texts().entrySet().stream()
                .allMatch(field -> new IndexValue(field.getKey().storage(), List.of(field.getValue()))
                        .equals(field.getKey().valueOf(row)));
    }

    private Map<String, Question> embed(List<Task> tasks) {
        List<String> texts = tasks.stream()
                .flatMap(task -> task.texts().entrySet().stream())
                .filter(cell -> cell.getKey().fuzzy())
                .map(Map.Entry::getValue)
                .toList();
        Map<String, Question> embedded = stores.questions(warnings).about(table, texts);
        if (!checked && !embedded.isEmpty()) {
            boolean byMeaning = embedded.values().iterator().next().vector() != null;
            Readiness.check(snapshot, table, fields, byMeaning, warnings);
            checked = true;
        }
        return embedded;
    }

    /** Matches tasks that have the same {@code same} cells, and so look among the same rows. */
    private Map<Cells, Result> matchAll(List<Task> tasks, Map<String, Question> embedded) {
        RowView view = same.equalTo(tasks.getFirst().cells().same()).orElseThrow();
        Map<Task, List<Criterion>> criteria =
                tasks.parallelStream().collect(Collectors.toMap(task -> task, task -> criteria(task, embedded)));
        criteria.values().stream()
                .map(List::getFirst)
                .collect(Collectors.groupingBy(
                        Criterion::index, Collectors.mapping(Criterion::question, Collectors.toList())))
                .forEach((lead, questions) -> view.values(lead).expect(questions, depth));
        return criteria.entrySet().parallelStream()
                .collect(Collectors.toMap(
                        task -> task.getKey().cells(), task -> match(task.getKey(), view, task.getValue())));
    }

    private List<Criterion> criteria(Task task, Map<String, Question> embedded) {
        List<Criterion> criteria = new ArrayList<>();
        task.texts()
                .forEach((index, text) -> criteria.add(new Criterion(
                        index,
                        index.fuzzy()
                                ? Objects.requireNonNull(embedded.get(text))
                                : stores.questions(warnings).bySpelling(table, text))));
        return criteria;
    }

    private Result match(Task task, RowView view, List<Criterion> criteria) {
        List<ScoredRow> rows = rank(view, criteria);
        if (rows.isEmpty()) {
            return Result.NOTHING;
        }
        if (!task.texts().containsKey(fields.getFirst())) {
            rows = rows.stream()
                    .map(scored -> new ScoredRow(scored.row(), scored.score() * WITHOUT_LEAD))
                    .toList();
        }
        return judge(rows);
    }

    private static Result judge(List<ScoredRow> rows) {
        double runnerUp = rows.size() > 1 ? rows.get(1).score() : 0;
        return new Result(Judgement.of(rows.getFirst().score(), runnerUp), rows);
    }

    private List<ScoredRow> rank(RowView view, List<Criterion> criteria) {
        RowRanker ranker = new RowRanker(view, criteria.getFirst(), criteria.subList(1, criteria.size()));
        BestRows best = new BestRows(0, top, Math.max(top, TIES_SHOWN));
        if (criteria.size() == 1) {
            ranker.collect(ranker.values(depth), Scored::score, best);
        } else {
            // A value isn't lowered for a better one, whose rows the other fields may rule out.
            ranker.collect(ranker.allValues(depth, Scores.LIKELY), value -> Math.max(value.fit(), value.score()), best);
        }
        return ranker.read(best).toList();
    }
}
