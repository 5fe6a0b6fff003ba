package dev.chestnut.core.maintenance;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import dev.chestnut.core.catalog.TenantView;
import dev.chestnut.core.query.Relation;
import dev.chestnut.core.read.RowWidths;
import dev.chestnut.core.spi.RowReader;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counts the rows that reference a key which is not stored in their collection. */
final class DanglingReferences {
    private static final int IDS_PER_BATCH = 4_096;

    private final RowReader rows;
    private final Job job;

    /** Null if the schema is gone or its key is not one field, so that every reference dangles. */
    private final @Nullable Table target;

    private final Multiset<String> ids = HashMultiset.create();
    private long dangling;

    private DanglingReferences(RowReader rows, Job job, @Nullable Table target) {
        this.rows = rows;
        this.job = job;
        this.target =
                target != null && target.id().exists() && target.schema().key().size() == 1 ? target : null;
    }

    /** The count for each field that references a schema. */
    static Map<String, Long> count(RowReader rows, TenantView view, Table table, Job job) {
        Map<Column, DanglingReferences> counters = new LinkedHashMap<>();
        for (Column column : table.columns()) {
            String schema = column.field().references();
            if (schema != null) {
                Table target = view.defines(schema) ? view.table(table.id().collection(), schema) : null;
                counters.put(column, new DanglingReferences(rows, job, target));
            }
        }
        if (!counters.isEmpty()) {
            try (Stream<Row> stored = rows.scan(table, null)) {
                stored.forEach(
                        row -> counters.forEach((column, counter) -> counter.add(Relation.targetId(column, row))));
            }
        }
        Map<String, Long> counts = new LinkedHashMap<>();
        counters.forEach((column, counter) -> {
            counter.lookUp();
            counts.put(column.name(), counter.dangling);
        });
        return counts;
    }

    private void add(@Nullable String id) {
        job.checkpoint();
        if (id != null) {
            ids.add(id);
        }
        if (ids.elementSet().size() == IDS_PER_BATCH) {
            lookUp();
        }
    }

    private void lookUp() {
        if (target != null) {
            RowWidths.inBatches(rows, target, List.copyOf(ids.elementSet()))
                    .forEachRemaining(found -> found.forEach(row -> ids.setCount(row.id(), 0)));
        }
        dangling += ids.size();
        ids.clear();
    }
}
