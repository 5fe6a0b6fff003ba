package dev.chestnut.formats.match;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.UnmatchedFile;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.Exporter;
import dev.chestnut.formats.RowWriter;
import dev.chestnut.formats.TextRows;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Matches every row of a file against a table. Only the compared cells are held; the file is read again for the rest. */
public final class FileMatcher {
    private FileMatcher() {}

    /** Writes the results to {@code out} in the input's order, and leaves it open. */
    public static MatchSummary match(
            Linker linker,
            Snapshot snapshot,
            Table table,
            MatchFileRequest request,
            Input input,
            OutputStream out,
            @Nullable UnmatchedFile unmatched,
            Progress progress) {
        Linker.check(table, request.match());
        RowWriter.requireWritten(request.output());
        if (unmatched != null) {
            RowWriter.requireWritten(unmatched.format());
        }
        try (TextRows rows = TextRows.open(input, request.reading(), request.skipBadRows(), progress)) {
            FileInput file = new FileInput(rows, progress);
            Links links = linker.link(snapshot, table, request.match(), file, progress);
            MatchSummary summary = links.summary(rows.warnings()).withSkipped(rows.skipped());
            if (JsonLines.writes(request.output())) {
                JsonLines lines = new JsonLines(request.output(), out);
                List<String> keys = file.columns();
                file.forEachWith(links, (row, result) -> lines.write(JsonResults.of(keys, row, result)));
                lines.finish();
            } else if (request.output() == FileFormat.XLSX) {
                new MatchSheet(file, links, request)
                        .writeWorkbook(
                                List.of(Verdict.MATCHED, Verdict.AMBIGUOUS, Verdict.NONE),
                                SummarySheet.of(input.name(), request.match(), summary),
                                out);
            } else {
                new MatchSheet(file, links, request).write(request.output(), request.raw(), out);
            }
            if (unmatched != null) {
                Counter counter = new Counter(progress, Progress.Step.WRITING, summary.neverClaimed());
                ExportRequest export = new ExportRequest(table.name(), Map.of(), unmatched.format(), request.raw());
                try (Stream<Row> unclaimed = links.unclaimed()) {
                    Exporter.export(table, unclaimed.peek(row -> counter.count()), export, unmatched.out());
                }
            }
            return summary;
        }
    }
}
