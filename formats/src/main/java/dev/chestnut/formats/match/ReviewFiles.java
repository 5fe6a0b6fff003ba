package dev.chestnut.formats.match;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Review;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.ComparedCells;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.link.Links;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.review.ReviewWriter;
import dev.chestnut.core.review.StoredReview;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.RowWriter;
import dev.chestnut.formats.TextRows;
import java.io.OutputStream;
import java.util.List;

/** Makes a review of a file, and a file of a review. */
public final class ReviewFiles {
    private ReviewFiles() {}

    public static Review match(
            Linker linker,
            Snapshot snapshot,
            Table table,
            MatchFileRequest request,
            Input input,
            ReviewWriter writer,
            Progress progress) {
        MatchRequest match = request.match().withExplain(true);
        Linker.check(table, match);
        try (TextRows rows = TextRows.open(input, request.reading(), request.skipBadRows(), progress)) {
            FileInput file = new FileInput(rows, progress);
            Links links = linker.link(snapshot, table, match, file, progress);
            MatchSummary summary = links.summary(rows.warnings());
            ComparedCells compared = new ComparedCells(table, file, summary.on(), match.same());
            file.forEachWith(links, (row, result) -> writer.add(row, compared.of(row), result));
            return writer.finish(file.columns(), compared.fields(), summary.warnings());
        }
    }

    /** Leaves {@code out} open. */
    public static void write(StoredReview review, FileFormat format, OutputStream out) {
        RowWriter.requireWritten(format);
        Review described = review.describe();
        Sheet sheet = new ReviewSheet(review, described);
        if (format == FileFormat.XLSX) {
            sheet.writeWorkbook(
                    List.of(Verdict.MATCHED, Verdict.AMBIGUOUS, Verdict.NONE), SummarySheet.of(described), out);
        } else {
            sheet.write(format, false, out);
        }
    }
}
