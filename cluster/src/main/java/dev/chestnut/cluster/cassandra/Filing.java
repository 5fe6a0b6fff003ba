package dev.chestnut.cluster.cassandra;

import dev.chestnut.cluster.cassandra.Copies.Copy;
import dev.chestnut.cluster.cassandra.Copies.Place;
import dev.chestnut.cluster.cassandra.Generation.Spread;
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
final class Filing {
    private final Generations generations;
    private final Generation generation;
    private final Map<Index, Spread> indexes;
    private final Heads heads;
    private final Copies copies;

    Filing(Cql cql, Generations generations, Generation generation, Map<Index, Spread> indexes) {
        this.generations = generations;
        this.generation = generation;
        this.indexes = indexes;
        this.heads = new Heads(cql, generation);
        this.copies = new Copies(cql, generation);
    }

    /** Stores those of the heads, one for each id, that no newer one has overtaken. */
    void write(Collection<Head> wanted) {
        Map<String, Head> before = heads.get(wanted.stream().map(Head::id).toList());
        List<Head> winners = new ArrayList<>();
        List<Copy> filed = new ArrayList<>();
        Map<Place, Long> left = new HashMap<>();
        for (Head head : wanted) {
            Head old = before.get(head.id());
            if (old != null && old.version() > head.version()) {
                continue;
            }
            winners.add(head);
            List<Copy> now = copiesOf(head);
            filed.addAll(now);
            if (old != null) {
                copiesOf(old).forEach(copy -> left.put(copy.place(), head.version()));
                now.forEach(copy -> left.remove(copy.place()));
            }
        }
        // In this order, a reader finds the row under the value that its head has at every moment.
        copies.write(filed);
        heads.write(winners);
        generations.forgetCount(generation);
        copies.delete(left);
    }

    /** Files stored rows as they are. */
    void backfill(Collection<Head> stored) {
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
    List<Copy> unfiled(Collection<Head> stored) {
        List<Copy> due =
                stored.stream().flatMap(head -> copiesOf(head).stream()).toList();
        Set<Place> vacant = copies.vacant(due.stream().map(Copy::place).toList());
        Map<String, Head> now = heads.get(vacant.stream().map(Place::rowId).toList());
        return due.stream()
                .filter(copy -> vacant.contains(copy.place()))
                .filter(copy -> {
                    Head head = now.get(copy.place().rowId());
                    return head != null && head.version() == copy.timestamp();
                })
                .toList();
    }

    List<Copy> copiesOf(Head head) {
        Row row = head.row();
        if (row == null) {
            return List.of();
        }
        List<Copy> all = new ArrayList<>(indexes.size());
        indexes.forEach((index, spread) -> {
            IndexValue value = index.valueOf(row);
            if (value != null) {
                Place place = new Place(generation.partition(value, row.id(), spread), Generation.key(value), row.id());
                all.add(new Copy(place, row, head.version()));
            }
        });
        return all;
    }
}
