package dev.chestnut.core.spi;

import dev.chestnut.core.table.Table;

/** A {@link RowStore} that lays a generation out by its size. */
public interface SupportsSizeHints {
    /** Tells how many rows a load is about to store. A wrong number costs only speed. */
    void expect(Table table, long rows);
}
