package dev.chestnut.core.catalog;

import com.google.common.base.Ascii;
import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Catalog;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Counts every rejected row and keeps the latest, within bounds, so that a runaway import can't fill the catalog. */
public final class StoredRejections implements Rejections {
    private static final int TABLES_KEPT = 50;
    private static final int ROWS_KEPT = 100;
    private static final int CHARACTERS_KEPT = 2000;

    /** With every character escaped, the entry still fits in the one cell that a cluster gives it. */
    private static final int CHARACTERS_IN_ALL = 1_000_000;

    private final JsonEntries<RejectionsRecord> entries;

    static final class RejectionsRecord {
        /** The table with the latest rejection comes last. */
        final List<RejectedRows> tables = new ArrayList<>();
    }

    public StoredRejections(Catalog catalog) {
        this.entries = new JsonEntries<>(catalog, "rejected", RejectionsRecord.class);
    }

    public List<RejectedRows> list(String tenant) {
        return entries.read(tenant).tables.stream()
                .sorted(Comparator.comparing(RejectedRows::collection).thenComparing(RejectedRows::schema))
                .toList();
    }

    @Override
    public void keep(Scope scope, String schema, List<Entry> rows) {
        if (rows.isEmpty()) {
            return;
        }
        RejectedRows none = new RejectedRows(shorten(scope.collection()), shorten(schema), 0, List.of());
        entries.update(Names.check("tenant", scope.tenant()), record -> {
            RejectedRows before = record.tables.stream()
                    .filter(table -> table.collection().equals(none.collection())
                            && table.schema().equals(none.schema()))
                    .findFirst()
                    .orElse(none);
            List<Entry> latest = new ArrayList<>(before.latest());
            last(rows, ROWS_KEPT).forEach(row -> latest.add(new Entry(shorten(row.row()), shorten(row.reason()))));
            record.tables.remove(before);
            record.tables.add(new RejectedRows(
                    none.collection(), none.schema(), before.count() + rows.size(), last(latest, ROWS_KEPT)));
            if (record.tables.size() > TABLES_KEPT) {
                record.tables.removeFirst();
            }
            trim(record.tables);
        });
    }

    /** Once the room is used up, the tables with older rejections keep only their counts. */
    private static void trim(List<RejectedRows> tables) {
        long characters = 0;
        for (int i = tables.size() - 1; i >= 0; i--) {
            RejectedRows table = tables.get(i);
            characters += table.latest().stream()
                    .mapToInt(entry -> entry.row().length() + entry.reason().length())
                    .sum();
            if (characters > CHARACTERS_IN_ALL) {
                tables.set(i, new RejectedRows(table.collection(), table.schema(), table.count(), List.of()));
            }
        }
    }

    @Override
    public void clear(Scope scope) {
        entries.update(
                scope.tenant(),
                record -> record.tables.removeIf(table -> table.collection().equals(scope.collection())));
    }

    private static <T> List<T> last(List<T> items, int count) {
        return items.subList(Math.max(0, items.size() - count), items.size());
    }

    private static String shorten(String text) {
        return Ascii.truncate(text, CHARACTERS_KEPT, "...");
    }
}
