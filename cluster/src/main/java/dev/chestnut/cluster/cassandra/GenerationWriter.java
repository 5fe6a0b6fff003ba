package dev.chestnut.cluster.cassandra;

import dev.chestnut.cluster.cassandra.GenerationLayout.Spread;
import dev.chestnut.cluster.cassandra.RowCopies.Copy;
import dev.chestnut.cluster.cassandra.RowCopies.Place;
import dev.chestnut.cluster.cql.Cql;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Writes rows to one generation, under a given set of indexes.
 *
 * <p>Each write carries its row's version as its timestamp, so writers need no lock: in whatever order they come, the
 * newest head stands, and so do its copies, since only a newer version ever deletes them.
 */
final class GenerationWriter {
    private final GenerationLayouts generations;
    private final GenerationLayout generation;
    private final Map<Index, Spread> indexes;
    private final RowHeads heads;
    private final RowCopies copies;

    GenerationWriter(Cql cql, GenerationLayouts generations, GenerationLayout generation, Map<Index, Spread> indexes) {
        this.generations = generations;
        this.generation = generation;
        this.indexes = indexes;
        this.heads = new RowHeads(cql, generation);
        this.copies = new RowCopies(cql, generation);
    }

    /** Stores those of the heads, one for each id, that no newer one has overtaken. */
    void write(Collection<RowHead> wanted) {
        Map<String, RowHead> before = heads.get(wanted.stream().map(RowHead::id).toList());
        List<RowHead> winners = new ArrayList<>();
        List<Copy> filed = new ArrayList<>();
        Map<Place, Long> left = new HashMap<>();
        boolean moved = false;
        for (RowHead head : wanted) {
            RowHead old = before.get(head.id());
            if (old != null && old.version() > head.version()) {
                continue;
            }
            winners.add(head);
            List<Copy> now = copiesOf(head);
            filed.addAll(now);
            if (old != null) {
                int leftBefore = left.size();
                copiesOf(old).forEach(copy -> left.put(copy.place(), head.version()));
                now.forEach(copy -> left.remove(copy.place()));
                moved |= !now.isEmpty() && left.size() > leftBefore;
            }
        }
        // In this order, a reader finds the row under the value that its head has at every moment.
        copies.write(filed);
        heads.write(winners);
        generations.forgetCount(generation);
        if (moved) {
            generations.noteMove(generation);
        }
        copies.delete(left);
    }

    /** Files stored rows as they are. */
    void backfill(Collection<RowHead> stored) {
        copies.write(stored.stream().flatMap(head -> copiesOf(head).stream()).toList());
        // A copy that was deleted by hand lies under a tombstone that is newer than its row.
        List<Copy> buried = unfiled(stored);
        if (!buried.isEmpty()) {
            long now = Math.max(
                    generations.highest(generation) + 1, ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()));
            generations.raiseHighest(generation, now);
            copies.write(buried.stream()
                    .map(copy -> new Copy(copy.place(), copy.row(), now))
                    .toList());
        }
    }

    /** The copies that these rows lack, leaving out rows that have changed in the meantime. */
    List<Copy> unfiled(Collection<RowHead> stored) {
        List<Copy> due =
                stored.stream().flatMap(head -> copiesOf(head).stream()).toList();
        Set<Place> vacant = copies.vacant(due.stream().map(Copy::place).toList());
        Map<String, RowHead> now = heads.get(vacant.stream().map(Place::rowId).toList());
        return due.stream()
                .filter(copy -> vacant.contains(copy.place()))
                .filter(copy -> {
                    RowHead head = now.get(copy.place().rowId());
                    return head != null && head.version() == copy.timestamp();
                })
                .toList();
    }

    List<Copy> copiesOf(RowHead head) {
        Row row = head.row();
        if (row == null) {
            return List.of();
        }
        List<Copy> all = new ArrayList<>(indexes.size());
        indexes.forEach((index, spread) -> {
            IndexValue value = index.valueOf(row);
            if (value != null) {
                Place place =
                        new Place(generation.partition(value, row.id(), spread), GenerationLayout.key(value), row.id());
                all.add(new Copy(place, row, head.version()));
            }
        });
        return all;
    }
}
