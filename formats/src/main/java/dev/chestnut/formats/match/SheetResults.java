package dev.chestnut.formats.match;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.query.ScoredRow;
import dev.chestnut.core.rank.Judgement;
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
 * place. A row whose verdict is none then has no stored columns that could be used by mistake. An ambiguous one has
 * those of its best row, for a person to compare, and a further column names the candidates. When more are asked for,
 * each has a line of its own, and that column is its rank. The reason for an ambiguous verdict comes last.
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
        addDistinct(all, "reason");
        this.writer = RowWriter.open(
                format,
                all.stream().map(heading -> Field.of(heading, FieldType.STRING)).toList(),
                false,
                out);
    }

    @Override
    public void write(List<@Nullable String> input, RowMatcher.Result result) {
        List<ScoredRow> rows = result.rows();
        Judgement judgement = result.judgement();
        Verdict verdict = judgement.verdict();
        if (rows.isEmpty()) {
            line(input, judgement, null, false, null);
        } else if (ranked) {
            for (int i = 0; i < rows.size(); i++) {
                line(input, judgement, rows.get(i), true, i + 1);
            }
        } else {
            line(
                    input,
                    judgement,
                    rows.getFirst(),
                    verdict != Verdict.NONE,
                    verdict == Verdict.AMBIGUOUS ? texts(rows) : null);
        }
    }

    @Override
    public void finish() {
        writer.finish();
    }

    private void line(
            List<@Nullable String> input,
            Judgement judgement,
            @Nullable ScoredRow found,
            boolean withRow,
            @Nullable Object rankOrCandidates) {
        List<@Nullable Object> cells = new ArrayList<>(input);
        cells.add(judgement.verdict().id());
        cells.add(found == null ? null : BigDecimal.valueOf(found.score()).setScale(SCORE_DIGITS, RoundingMode.DOWN));
        for (Column column : matcher.table().columns()) {
            cells.add(found != null && withRow ? column.value(found.row()) : null);
        }
        cells.add(rankOrCandidates);
        cells.add(judgement.reason() == null ? null : judgement.reason().id());
        writer.write(cells);
    }

    private String texts(List<ScoredRow> rows) {
        return rows.stream().map(row -> matcher.present(row).text()).collect(Collectors.joining(" | "));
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
