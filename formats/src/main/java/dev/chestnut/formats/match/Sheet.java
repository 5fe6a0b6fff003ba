package dev.chestnut.formats.match;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Verdict;
import dev.chestnut.formats.RowWriter;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A result as lines of cells, each with a verdict. It can be read more than once, since a workbook is written by sheet. */
interface Sheet {
    int SCORE_DIGITS = 3;

    List<String> headings();

    void forEachLine(BiConsumer<Verdict, List<@Nullable Object>> action);

    /** Writes a file of one table. */
    default void write(FileFormat format, boolean raw, OutputStream out) {
        RowWriter writer = RowWriter.open(
                format,
                headings().stream()
                        .map(heading -> Field.of(heading, FieldType.STRING))
                        .toList(),
                raw,
                out);
        forEachLine((verdict, cells) -> writer.write(cells));
        writer.finish();
    }

    /** Every line is on the first sheet, so that a program need read no other. The rest are for people. */
    default void writeWorkbook(List<Verdict> verdicts, SummarySheet summary, OutputStream out) {
        RowWriter writer = RowWriter.openWorkbook("All rows", headings(), out);
        Set<Verdict> seen = EnumSet.noneOf(Verdict.class);
        forEachLine((verdict, cells) -> {
            seen.add(verdict);
            writer.write(cells);
        });
        for (Verdict wanted : verdicts) {
            writer.nextSheet(wanted.name().charAt(0) + wanted.id().substring(1), headings(), true);
            if (seen.contains(wanted)) {
                forEachLine((verdict, cells) -> {
                    if (verdict == wanted) {
                        writer.write(cells);
                    }
                });
            }
        }
        summary.addTo(writer);
        writer.finish();
    }

    /** Rounded down, so that only a certain match shows as 1. */
    static BigDecimal score(double score) {
        return BigDecimal.valueOf(score).setScale(SCORE_DIGITS, RoundingMode.DOWN);
    }

    /** The user's columns may have a score of their own, or be the result of an earlier run. */
    static void addDistinct(List<String> headings, String wanted) {
        String heading = wanted;
        for (int copy = 2; headings.contains(heading); copy++) {
            heading = wanted + "_" + copy;
        }
        headings.add(heading);
    }
}
