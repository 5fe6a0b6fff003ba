package dev.chestnut.core.search;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.candidate.Questions;
import dev.chestnut.core.candidate.ScannedValues;
import dev.chestnut.core.candidate.SearchContext;
import dev.chestnut.core.candidate.ValueSource;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Searches one field for many texts, a batch at a time, and gives rows. Lives no longer than its snapshot. */
public final class FieldMatcher {
    /** How many rows that fit equally are given, when {@code top} is less. */
    private static final int TIES = 10;

    /** One to one, a row whose best is taken needs others to fall back on. */
    private static final int ALTERNATIVES = 3;

    /** An input row's text, its cells that must equal their fields, and the ids of rows that it is not. A blank is empty. */
    public record Cells(String text, List<String> same, Set<String> refused) {}

    public record Found(String id, double score) {}

    private final Snapshot snapshot;
    private final FilteredRows whole;
    private final SearchContext context;
    private final Table table;
    private final Index field;
    private final SameRows same;
    private final Warnings warnings;
    private final boolean onlyTheBest;
    private final int top;
    private final int depth;
    private boolean checked;

    FieldMatcher(Snapshot snapshot, FilteredRows whole, Index field, SameRows same, MatchRequest request) {
        this.snapshot = snapshot;
        this.whole = whole;
        this.context = whole.context();
        this.table = whole.table();
        this.field = field;
        this.same = same;
        this.warnings = whole.warnings();
        this.onlyTheBest = request.top() == 1;
        this.top = Math.max(request.top(), request.oneToOne() ? ALTERNATIVES : 1);
        this.depth = Math.max(ValueMatcher.FIRST_DEPTH, top);
    }

    /** False for a large table that lacks the indexes, which {@link #match} would read again for every text. */
    public boolean findsCandidatesQuickly() {
        return (whole.isSearchable(field) && same.isIndexed())
                || context.rows().count(table) <= ScannedValues.MOST_ROWS;
    }

    /** How many stored rows pass the filter. */
    public long storedRows() {
        if (!whole.filtered()) {
            return context.rows().count(table);
        }
        try (Stream<Row> rows = whole.rows()) {
            return rows.count();
        }
    }

    /** The rows for each input, best first. Uses all cores, and is called by one thread at a time. */
    public List<List<Found>> match(List<Cells> batch) {
        List<Cells> distinct = batch.stream().distinct().toList();
        Map<Cells, List<Found>> found = new ConcurrentHashMap<>();
        distinct.parallelStream().forEach(cells -> obvious(cells).ifPresent(rows -> found.put(cells, rows)));
        List<Cells> open =
                distinct.stream().filter(cells -> !found.containsKey(cells)).toList();
        Map<String, Question> questions =
                questions(open.stream().map(Cells::text).distinct().toList());
        open.parallelStream()
                .forEach(cells -> found.put(cells, rank(cells, Objects.requireNonNull(questions.get(cells.text())))));
        return batch.stream()
                .map(cells -> Objects.requireNonNull(found.get(cells)))
                .toList();
    }

    /** Says in one line why a row's value fits a text, or doesn't. */
    public String explain(String text, Row row) {
        Question question = Objects.requireNonNull(questions(List.of(text)).get(text));
        return context.matcher().explain(question.query(), Objects.requireNonNull(field.valueOf(row)));
    }

    /** Nothing can beat or tie with a row that has the input's very text, so such input is neither embedded nor ranked. */
    private Optional<List<Found>> obvious(Cells cells) {
        Optional<FilteredRows> view =
                cells.text().isEmpty() || isTooLong(cells.text()) ? Optional.empty() : same.equalTo(cells.same());
        if (view.isEmpty()) {
            return Optional.of(List.of());
        }
        if (!onlyTheBest) {
            return Optional.empty();
        }
        try (Stream<Row> rows = view.get()
                .without(cells.refused())
                .values(field)
                .rows(new IndexValue(field.storage(), List.of(cells.text())))) {
            List<Found> equal = rows.limit(TIES)
                    .map(row -> new Found(row.id(), Scores.EXACT))
                    .toList();
            return equal.isEmpty() ? Optional.empty() : Optional.of(equal);
        }
    }

    private Map<String, Question> questions(List<String> texts) {
        if (!field.fuzzy()) {
            return texts.parallelStream()
                    .collect(Collectors.toMap(
                            text -> text, text -> context.questions(warnings).bySpelling(table, text)));
        }
        Map<String, Question> embedded = context.questions(warnings).about(table, texts);
        if (!checked && !embedded.isEmpty()) {
            boolean byMeaning = embedded.values().iterator().next().vector() != null;
            PendingWarnings.check(snapshot, table, List.of(field), byMeaning, warnings);
            checked = true;
        }
        return embedded;
    }

    private List<Found> rank(Cells cells, Question question) {
        ValueSource source = same.equalTo(cells.same())
                .orElseThrow()
                .without(cells.refused())
                .values(field);
        return best(question, source.candidates(question, depth).values(), (value, most) -> {
            try (Stream<Row> rows = source.rows(value)) {
                return rows.limit(most).map(Row::id).toList();
            }
        });
    }

    /** Ranks candidates that the caller found, by their spelling. It takes each stored text with the ids of its rows. */
    public List<Found> rank(String text, Map<String, List<String>> ids) {
        return isTooLong(text)
                ? List.of()
                : best(
                        context.questions(warnings).bySpelling(table, text),
                        ids.keySet().stream()
                                .map(stored -> new IndexValue(field.storage(), List.of(stored)))
                                .toList(),
                        (value, most) -> ids.getOrDefault(value.text(), List.of()).stream()
                                .limit(most)
                                .toList());
    }

    private List<Found> best(
            Question question, Collection<IndexValue> values, BiFunction<IndexValue, Integer, List<String>> ids) {
        List<Found> found = new ArrayList<>();
        for (Scored value : context.matcher().score(question.query(), values)) {
            boolean ties = found.isEmpty() || Scores.tied(found.getFirst().score(), value.score());
            int room = (ties ? Math.max(top, TIES) : top) - found.size();
            if (room <= 0) {
                break;
            }
            ids.apply(value.value(), room).forEach(id -> found.add(new Found(id, value.score())));
        }
        return found;
    }

    private boolean isTooLong(String text) {
        if (text.length() > Questions.LONGEST_TEXT) {
            warnings.add("Some input rows are unmatched because their text for %s has over %s characters."
                    .formatted(field.name(), Warnings.number(Questions.LONGEST_TEXT)));
        }
        return text.length() > Questions.LONGEST_TEXT;
    }
}
