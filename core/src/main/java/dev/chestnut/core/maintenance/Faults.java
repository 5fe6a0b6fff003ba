package dev.chestnut.core.maintenance;

import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.VectorSpace;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a table's indexes disagree with its rows.
 *
 * @param damagedIndexes exact indexes that lack a row, or list one that they should not
 * @param damagedSpaces vector spaces that can't be read
 */
record Faults(
        List<Index> damagedIndexes,
        boolean spellingDamaged,
        List<VectorSpace> damagedSpaces,
        boolean spellingsLost,
        boolean vectorsLost) {

    List<String> sentences() {
        List<String> sentences = new ArrayList<>();
        damagedIndexes.forEach(
                index -> sentences.add("The index \"%s\" does not agree with the rows.".formatted(index.name())));
        if (spellingDamaged) {
            sentences.add("The spelling index is damaged.");
        }
        if (spellingsLost) {
            sentences.add("The spelling index lacks values that rows hold.");
        }
        if (!damagedSpaces.isEmpty()) {
            sentences.add("The vector index is damaged.");
        }
        if (vectorsLost) {
            sentences.add("The vector index lacks values that rows hold.");
        }
        return sentences;
    }
}
