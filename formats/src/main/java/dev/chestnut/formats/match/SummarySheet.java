package dev.chestnut.formats.match;

import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Review;
import dev.chestnut.api.WeightsReport;
import dev.chestnut.formats.RowWriter;
import java.util.ArrayList;
import java.util.List;

/** A workbook's last sheet: the counts, and what the rows were compared by. */
final class SummarySheet {
    private final List<List<Object>> lines = new ArrayList<>();

    private SummarySheet() {}

    static SummarySheet of(String file, MatchRequest request, MatchSummary summary) {
        SummarySheet sheet = new SummarySheet();
        sheet.add("File", file);
        sheet.add("Table", request.schema());
        sheet.add("Rows", summary.matched() + summary.ambiguous() + summary.unmatched());
        sheet.add("Matched", summary.matched());
        sheet.add("Ambiguous", summary.ambiguous());
        sheet.add("Ambiguous: several fit equally (tie)", summary.ambiguous() - summary.unsure());
        sheet.add("Ambiguous: the best is unsure", summary.unsure());
        sheet.add("None", summary.unmatched());
        sheet.add("Lines skipped", summary.skipped());
        sheet.add("Stored rows claimed more than once", summary.claimedTwice());
        sheet.add("Stored rows never claimed", summary.neverClaimed());
        sheet.add("One to one", request.oneToOne() ? "yes" : "no");
        summary.on().forEach(pairing -> sheet.add("Compared", pairing.column() + " with " + pairing.field()));
        request.same().forEach(pairing -> sheet.add("Must be equal", pairing.column() + " and " + pairing.field()));
        sheet.addWeights(summary.weights(), summary.warnings());
        return sheet;
    }

    static SummarySheet of(String table, DuplicatesSummary summary) {
        SummarySheet sheet = new SummarySheet();
        sheet.add("Table", table);
        sheet.add("Rows", summary.rows());
        sheet.add("Matched groups", summary.matched());
        sheet.add("Ambiguous groups", summary.ambiguous());
        sheet.add("Rows that repeat another", summary.surplus());
        sheet.addWeights(summary.weights(), summary.warnings());
        return sheet;
    }

    static SummarySheet of(Review review) {
        SummarySheet sheet = new SummarySheet();
        sheet.add("Review of", review.name());
        sheet.add("Table", review.schema());
        sheet.add("Matched", review.verdicts().matched());
        sheet.add("Ambiguous", review.verdicts().ambiguous());
        sheet.add("None", review.verdicts().none());
        sheet.add("Doubts", review.doubts());
        sheet.add("Doubts reviewed", review.reviewed());
        review.warnings().forEach(warning -> sheet.add("Warning", warning));
        return sheet;
    }

    private void addWeights(WeightsReport weights, List<String> warnings) {
        add("Weights", weights.describe());
        weights.fields().forEach(field -> add("Weight of " + field.field(), field.describe()));
        warnings.forEach(warning -> add("Warning", warning));
    }

    private void add(String item, Object value) {
        lines.add(List.of(item, value));
    }

    void addTo(RowWriter workbook) {
        workbook.nextSheet("Summary", List.of("Item", "Value"), false);
        lines.forEach(workbook::write);
    }
}
