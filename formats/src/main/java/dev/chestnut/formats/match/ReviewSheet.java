package dev.chestnut.formats.match;

import dev.chestnut.api.Review;
import dev.chestnut.api.ReviewItem;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.review.StoredReview;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.formats.Exporter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A review as it stands: a line for each row of its file, or for each row of its groups. */
record ReviewSheet(StoredReview stored, Review review) implements Sheet {
    @Override
    public List<String> headings() {
        List<String> fields =
                stored.table().columns().stream().map(Column::name).toList();
        boolean ofGroups = review.kind() == Review.Kind.DUPLICATES;
        List<String> all = new ArrayList<>(ofGroups ? fields : review.columns());
        Stream<List<String>> added = ofGroups
                ? Stream.of(List.of("group", "verdict", "reviewed", "score", "keep"))
                : Stream.of(
                        List.of("verdict", "reviewed", "score"),
                        fields.stream().map(field -> "match_" + field).toList(),
                        List.of("candidates", "reason"));
        added.flatMap(List::stream).forEach(heading -> Sheet.addDistinct(all, heading));
        return all;
    }

    @Override
    public void forEachLine(BiConsumer<Verdict, List<@Nullable Object>> action) {
        stored.forEach((item, rows) -> {
            if (review.kind() == Review.Kind.MATCH) {
                action.accept(item.verdict(), matched(item, rows));
            } else {
                grouped(item, rows, action);
            }
        });
    }

    /** A row without a match has no stored cells that could be used by mistake. */
    private List<@Nullable Object> matched(ReviewItem item, List<Row> rows) {
        Integer pick = item.pick();
        Double score = pick == null ? null : item.rows().get(pick).score();
        List<@Nullable Object> cells = new ArrayList<>(item.input());
        cells.add(item.verdict().id());
        cells.add(item.reviewed());
        cells.add(score == null ? null : Sheet.score(score));
        stored.table().columns().forEach(column -> cells.add(pick == null ? null : column.value(rows.get(pick))));
        cells.add(
                item.verdict() == Verdict.AMBIGUOUS
                        ? item.rows().stream().map(this::text).collect(Collectors.joining(" | "))
                        : null);
        cells.add(item.reason() == null ? null : item.reason().id());
        return cells;
    }

    private String text(ReviewItem.Candidate candidate) {
        return review.compared().stream()
                .filter(field -> field != null && candidate.row().get(field) != null)
                .distinct()
                .map(field -> String.valueOf(candidate.row().get(field)))
                .collect(Collectors.joining(" "));
    }

    /** A group that was split gives several, and a row that is left alone has the verdict none. */
    private void grouped(ReviewItem item, List<Row> rows, BiConsumer<Verdict, List<@Nullable Object>> action) {
        Map<Integer, List<Row>> parts = new LinkedHashMap<>();
        for (int place = 0; place < rows.size(); place++) {
            if (item.parts().get(place) >= 0) {
                parts.computeIfAbsent(item.parts().get(place), part -> new ArrayList<>())
                        .add(rows.get(place));
            }
        }
        int count = 0;
        for (List<Row> part : parts.values()) {
            String group = "g" + (item.number() + 1) + (parts.size() > 1 ? "-" + ++count : "");
            Verdict verdict = part.size() > 1 ? item.verdict() : Verdict.NONE;
            for (int place = 0; place < part.size(); place++) {
                List<@Nullable Object> cells = Exporter.cells(stored.table(), part.get(place));
                cells.add(group);
                cells.add(verdict.id());
                cells.add(item.reviewed());
                cells.add(item.reviewed() ? null : Sheet.score(item.score()));
                cells.add(place == 0);
                action.accept(verdict, cells);
            }
        }
    }
}
