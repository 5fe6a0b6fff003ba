package dev.chestnut.core.table;

import java.util.Map;

/**
 * A stored row.
 *
 * @param id see {@link RowIds}; rows are in the code point order of their ids
 * @param cells text by storage name; a field with no value has no entry
 * @param source a URI, or empty
 */
public record Row(String id, Map<String, String> cells, String source) {}
