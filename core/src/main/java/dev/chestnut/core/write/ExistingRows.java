package dev.chestnut.core.write;

import com.google.errorprone.annotations.MustBeClosed;
import dev.chestnut.core.catalog.LoadOrder;
import dev.chestnut.core.spi.RowStore;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows that a table has before a load, for working out what the load would do to them. */
public final class ExistingRows {
    private final Table table;
    private final RowStore rows;
    private final LoadOrder loadOrder;

    ExistingRows(Table table, RowStore rows, LoadOrder loadOrder) {
        this.table = table;
        this.rows = rows;
        this.loadOrder = loadOrder;
    }

    public Table table() {
        return table;
    }

    /** Those of the rows that exist, by id. */
    public Map<String, Row> get(Collection<String> ids) {
        Map<String, Row> found = new HashMap<>();
        rows.get(table, List.copyOf(ids)).forEach(row -> found.put(row.id(), row));
        return found;
    }

    /** Every row in id order, starting after an id if one is given. */
    @MustBeClosed
    public Stream<Row> scan(@Nullable String afterId) {
        return rows.scan(table, afterId);
    }

    /**
     * An earlier load of a file without a key.
     *
     * @param ordinal with the digest and a position, gives a row's id
     */
    public record Earlier(long ordinal, String source) {}

    /** The load of a file with this digest, if any of its rows is still stored. */
    public Optional<Earlier> earlier(String digest) {
        Long ordinal = loadOrder.ordinal(table, digest);
        if (ordinal == null) {
            return Optional.empty();
        }
        String start = RowIds.ofPosition(ordinal, digest, 0);
        try (Stream<Row> after = scan(start)) {
            return after.findFirst()
                    .filter(row -> row.id().startsWith(RowIds.originOf(start)))
                    .map(row -> new Earlier(ordinal, row.source()));
        }
    }
}
