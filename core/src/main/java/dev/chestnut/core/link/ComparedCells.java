package dev.chestnut.core.link;

import dev.chestnut.api.MatchRequest;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An input's rows as the linker compares them with a table, which is also how a decision names them. */
public final class ComparedCells {
    private final InputTable input;
    private final List<Pairings.Paired> paired;

    public ComparedCells(
            Table table, InputTable input, List<MatchRequest.Pairing> on, List<MatchRequest.Pairing> same) {
        Pairings pairings = Pairings.of(table, input, on, same);
        this.input = input;
        this.paired =
                Stream.concat(pairings.same().stream(), pairings.on().stream()).toList();
    }

    /** Each column's field, or null. */
    public List<@Nullable Column> fields() {
        List<@Nullable Column> fields = new ArrayList<@Nullable Column>(
                Collections.nCopies(input.columns().size(), null));
        paired.forEach(each -> each.columns().forEach(column -> fields.set(column, each.field())));
        return fields;
    }

    /** Text by storage name, in which a blank is empty. */
    public Map<String, String> of(List<@Nullable String> row) {
        Map<String, String> cells = new TreeMap<>();
        paired.forEach(each ->
                cells.put(each.field().storage(), Objects.requireNonNullElse(Pairings.cell(input, row, each), "")));
        return cells;
    }
}
