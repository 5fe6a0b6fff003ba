package dev.chestnut.core.link;

import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.search.FieldMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Searches one field of a large table that lacks the indexes for it. Candidates come from the column view, so the table is
 * read once, and the ranker scores them by their spelling.
 */
final class ViewSearch {
    private final LinkTable linked;
    private final Rows inputs;
    private final FieldMatcher matcher;
    private final InputAnswers answers;
    private final int depth;
    private final Workers<KeyIndex.Search> workers;

    ViewSearch(LinkTable linked, Rows inputs, FieldMatcher matcher, InputAnswers answers, int top) {
        this.answers = answers;
        this.linked = linked;
        this.inputs = inputs;
        this.matcher = matcher;
        this.depth = Math.max(ValueMatcher.FIRST_DEPTH, top);
        this.workers = new Workers<>(() -> linked.stored.index().search());
    }

    /** The stored rows for each of these input rows, best first. */
    List<List<FieldMatcher.Found>> match(List<Integer> batch) {
        List<List<FieldMatcher.Found>> found = new ArrayList<>(Collections.nCopies(batch.size(), List.of()));
        workers.forEach(batch.size(), (search, i) -> found.set(i, match(search, batch.get(i))), done -> {});
        return found;
    }

    private List<FieldMatcher.Found> match(KeyIndex.Search search, int input) {
        String text = inputs.fields().getFirst().cells.text(input);
        TextColumn cells = linked.stored.rows.fields().getFirst().cells;
        Map<String, List<String>> ids = Arrays.stream(search.candidates(inputs, input, depth))
                .filter(row -> cells.code(row) != TextColumn.ABSENT)
                .filter(row -> !answers.refused(input).contains(linked.ids.get(row)))
                .sorted()
                .boxed()
                .collect(Collectors.groupingBy(
                        row -> Objects.requireNonNull(cells.text(row)),
                        Collectors.mapping(linked.ids::get, Collectors.toList())));
        return text == null ? List.of() : matcher.rank(text, ids);
    }
}
