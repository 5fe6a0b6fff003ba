package dev.chestnut.formats.match;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.search.RowMatcher;
import dev.chestnut.core.search.Searcher;
import dev.chestnut.formats.TextRows;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches every row of a file against a table, holding one batch of them at a time. */
public final class FileMatcher {
    private final RowMatcher matcher;
    private final TextRows rows;
    private final Progress progress;
    private final List<Integer> on;
    private final List<Integer> same;
    private final Results results;
    private final Tally tally = new Tally();
    private final List<List<@Nullable String>> batch = new ArrayList<>();

    private FileMatcher(
            RowMatcher matcher, TextRows rows, MatchFileRequest request, OutputStream out, Progress progress) {
        InputColumns columns = new InputColumns(rows.headings(), rows.names());
        this.matcher = matcher;
        this.rows = rows;
        this.progress = progress;
        this.on = request.match().on().stream()
                .map(pairing -> columns.find(pairing.column()))
                .toList();
        this.same = request.match().same().stream()
                .map(pairing -> columns.find(pairing.column()))
                .toList();
        this.results = switch (request.output()) {
            case JSON, JSONL -> new JsonResults(request.output(), columns.keys(), matcher, out);
            default ->
                new SheetResults(
                        request.output(),
                        rows.headings(),
                        matcher,
                        request.match().top(),
                        out);
        };
    }

    /** Writes the results to {@code out} in the input's order, and leaves it open. */
    public static MatchSummary match(
            Searcher searcher,
            Snapshot snapshot,
            MatchFileRequest request,
            Input input,
            OutputStream out,
            Progress progress) {
        RowMatcher matcher = searcher.matcher(snapshot, request.match());
        try (TextRows rows = TextRows.open(input, request.reading())) {
            return new FileMatcher(matcher, rows, request, out, progress).run();
        }
    }

    private MatchSummary run() {
        progress.update(Progress.Step.MATCHING, 0, rows.count());
        rows.forEach(row -> {
            batch.add(row);
            if (batch.size() == RowMatcher.BATCH_ROWS) {
                matchBatch();
            }
        });
        if (!batch.isEmpty()) {
            matchBatch();
        }
        results.finish();
        return tally.summary(
                matcher.storedRows(),
                Stream.concat(rows.warnings().stream(), matcher.warnings().stream())
                        .toList());
    }

    private void matchBatch() {
        List<RowMatcher.Result> found =
                matcher.match(batch.stream().map(this::cells).toList());
        for (int i = 0; i < batch.size(); i++) {
            results.write(batch.get(i), found.get(i));
            tally.add(found.get(i));
        }
        batch.clear();
        progress.update(Progress.Step.MATCHING, tally.rows(), rows.count());
    }

    private RowMatcher.Cells cells(List<@Nullable String> row) {
        return new RowMatcher.Cells(
                on.stream()
                        .map(column -> Objects.requireNonNullElse(row.get(column), ""))
                        .toList(),
                IntStream.range(0, same.size())
                        .mapToObj(i -> asStored(
                                row, same.get(i), matcher.sameColumns().get(i).type()))
                        .toList());
    }

    /** So that 23/06/2031 in the file equals the stored date. The matcher reports a cell that doesn't fit. */
    private String asStored(List<@Nullable String> row, int column, FieldType type) {
        String cell = row.get(column);
        return cell == null ? "" : Objects.requireNonNullElse(rows.stored(column, cell, type), cell);
    }
}
