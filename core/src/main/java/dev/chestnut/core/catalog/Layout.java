package dev.chestnut.core.catalog;

import dev.chestnut.api.Schema;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Set;

/** A schema with its storage names: what all of its tables share. */
record Layout(Schema schema, List<Column> columns, List<Index> indexes) {

    /** One generation of a table, laid out this way. */
    Table table(TableId id, TableRecord table, TableRecord.GenerationRecord generation, long catalogVersion) {
        TableRecord.BackfillRecord backfill = generation.backfill;
        return new Table(
                id,
                generation.number,
                catalogVersion,
                schema,
                columns,
                indexes,
                backfill == null ? Set.of() : Set.copyOf(backfill.unfilled),
                backfill == null ? Set.of() : Set.copyOf(backfill.unspelled),
                table.model == null ? null : table.model.space(id),
                table.nextModel == null ? null : table.nextModel.space(id));
    }
}
