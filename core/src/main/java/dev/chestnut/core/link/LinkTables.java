package dev.chestnut.core.link;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import dev.chestnut.api.Progress;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.read.ColumnView;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.read.TableCache;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.Map;
import java.util.stream.Stream;

/** Reads tables for linking through the cache, so that a program which asks about one row at a time reads its table once. */
final class LinkTables {
    private record Key(LinkTable.Shape shape, Map<String, ?> where) implements TableCache.Key<LinkTable> {}

    private LinkTables() {}

    static LinkTable read(
            Snapshot snapshot, Table table, LinkTable.Shape shape, Map<String, ?> where, Progress progress) {
        Filter filter = Filter.parse(table, where);
        Key key = new Key(shape, where);
        TableCache.Shelf cache = snapshot.cache(table);
        LinkTable kept = cache.get(key);
        if (kept != null) {
            return kept;
        }
        LinkTable read;
        try (Stream<Row> rows = new Selector(snapshot.rows()).select(table, filter)) {
            read = new LinkTable(
                    shape,
                    ColumnView.of(
                            rows,
                            ImmutableList.copyOf(Iterables.concat(shape.on(), shape.same())),
                            count -> progress.update(Progress.Step.READING, count, -1)));
        }
        cache.put(key, read, read.bytes);
        return read;
    }
}
