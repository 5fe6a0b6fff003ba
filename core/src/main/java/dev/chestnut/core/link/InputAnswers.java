package dev.chestnut.core.link;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.core.decision.Answer;
import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.decision.StoredDecision;
import dev.chestnut.core.decision.TableDecisions;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.read.TextColumn;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What has been decided about each row of an input, among the stored rows that the call may give it. */
final class InputAnswers {
    private final Map<Integer, Answer> answers = new HashMap<>();
    private final Map<Integer, String> chosen = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    InputAnswers(
            TableDecisions decisions,
            RowReader reader,
            Table table,
            MatchRequest request,
            Pairings pairings,
            Pairings.Cells cells,
            IntFunction<Map<String, String>> otherCells) {
        Map<Integer, List<StoredDecision>> about = new TreeMap<>();
        for (int input = 0; input < cells.rows() && decisions.hasInputs(); input++) {
            Map<String, String> known = new HashMap<>(otherCells.apply(input));
            known.putAll(pairings.row(cells, input, Column::storage));
            List<StoredDecision> own = decisions.about(known);
            if (!own.isEmpty()) {
                about.put(input, own);
            }
        }
        NamedRows named = NamedRows.of(
                reader, table, about.values().stream().flatMap(List::stream).toList());
        Filter filter = Filter.parse(table, request.where());
        List<Column> same = pairings.sameFields();
        about.forEach((input, own) -> {
            Answer answer = Answer.of(own, named, row -> filter.test(row) && isSame(same, cells.same(), input, row));
            answers.put(input, answer);
            List<String> ids = answer.chosen().stream().map(Row::id).toList();
            if (!ids.isEmpty()) {
                // One to one, equal inputs share out equal rows.
                String id = ids.stream()
                        .filter(each -> !taken.contains(each))
                        .findFirst()
                        .orElse(ids.getFirst());
                chosen.put(input, id);
                if (request.oneToOne()) {
                    taken.add(id);
                }
            }
        });
    }

    private static boolean isSame(List<Column> fields, List<TextColumn> cells, int input, Row row) {
        return IntStream.range(0, fields.size()).allMatch(i -> {
            Column field = fields.get(i);
            return Objects.requireNonNullElse(
                            LinkTable.identity(field, row.cells().get(field.storage())), "")
                    .equals(LinkTable.identity(field, cells.get(i).text(input)));
        });
    }

    boolean isDecided(int input) {
        return !answers.getOrDefault(input, Answer.NONE).isEmpty();
    }

    /** The id of the row that an input is. */
    @Nullable
    String chosen(int input) {
        return chosen.get(input);
    }

    Set<String> refused(int input) {
        return answers.getOrDefault(input, Answer.NONE).refused();
    }

    /** Whether a row was refused for this input or, one to one, chosen for another. */
    boolean rulesOut(int input, String id) {
        return taken.contains(id) || refused(input).contains(id);
    }
}
