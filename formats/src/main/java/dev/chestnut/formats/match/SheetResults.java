package dev.chestnut.formats.match;

import com.google.common.base.Strings;
import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.query.FuzzyLookup.ScoredRow;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.search.RowMatcher;
import dev.chestnut.core.table.Column;
import dev.chestnut.formats.RowWriter;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * CSV, TSV or XLSX: the input's columns, the verdict, the score, and the stored row's columns.
 *
 * <p>When one stored row is asked for, there is one line for each input row, so that the result can take the input's
 * place. A row that didn't match then has no stored columns that could be used by mistake, and a last column names the
 * candidates. When more are asked for, each has a line of its own, and the last column is its rank.
 */
final class SheetResults implements Results {
    private static final String PREFIX = "match_";
    private static final int SCORE_DIGITS = 3;

    private final RowMatcher matcher;
    private final boolean ranked;
    private final RowWriter writer;

    SheetResults(FileFormat format, List<String> headings, RowMatcher matcher, int top, OutputStream out) {
        this.matcher = matcher;
        this.ranked = top > 1;
        List<String> all = new ArrayList<>(headings);
        addDistinct(all, "verdict");
        addDistinct(all, "score");
        matcher.table().columns().forEach(column -> addDistinct(all, PREFIX + column.name()));
        addDistinct(all, ranked ? "rank" : "candidates");
        this.writer = RowWriter.open(
                format,
                all.stream().map(heading -> Field.of(heading, FieldType.STRING)).toList(),
                false,
                out);
    }

    @Override
    public void write(List<@Nullable String> input, RowMatcher.Result result) {
        List<ScoredRow> rows = result.rows();
        Verdict verdict = result.judgement().verdict();
        if (rows.isEmpty()) {
            line(input, verdict, null, false, null);
        } else if (ranked) {
            for (int i = 0; i < rows.size(); i++) {
                line(input, verdict, rows.get(i), true, i + 1);
            }
        } else {
            line(
                    input,
                    verdict,
                    rows.getFirst(),
                    verdict != Verdict.NONE,
                    verdict == Verdict.MATCHED ? null : texts(rows));
        }
    }

    @Override
    public void finish() {
        writer.finish();
    }

    private void line(
            List<@Nullable String> input,
            Verdict verdict,
            @Nullable ScoredRow found,
            boolean withRow,
            @Nullable Object last) {
        List<@Nullable Object> cells = new ArrayList<>(input);
        cells.add(verdict.id());
        cells.add(found == null ? null : BigDecimal.valueOf(found.score()).setScale(SCORE_DIGITS, RoundingMode.DOWN));
        for (Column column : matcher.table().columns()) {
            cells.add(found != null && withRow ? column.value(found.row()) : null);
        }
        cells.add(last);
        writer.write(cells);
    }

    private @Nullable String texts(List<ScoredRow> rows) {
        String texts = rows.stream()
                .filter(row -> row.score() >= Scores.UNRELATED)
                .map(row -> matcher.present(row).text())
                .collect(Collectors.joining(" | "));
        return Strings.emptyToNull(texts);
    }

    /** The input may have a score of its own, or be the result of an earlier match. */
    private static void addDistinct(List<String> headings, String wanted) {
        String heading = wanted;
        for (int copy = 2; headings.contains(heading); copy++) {
            heading = wanted + "_" + copy;
        }
        headings.add(heading);
    }
}
