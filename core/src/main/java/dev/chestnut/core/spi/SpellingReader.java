package dev.chestnut.core.spi;

import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Set;

/**
 * Finds a table's values by how they are spelled. Values outlive rows and generations, so what it returns may be held
 * by no row any more.
 */
public interface SpellingReader {
    /**
     * The values that share most with the terms, best first, where rare terms count for more. Fewer than {@code limit}
     * means that no other value shares one.
     *
     * @param indexes the storage names of the indexes to look in
     */
    List<IndexValue> candidates(TableId table, Set<String> indexes, List<String> terms, int limit);
}
