package dev.chestnut.local;

import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.VectorSpace;
import dev.chestnut.local.rocks.ValueLog;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Counts the distinct values in a table's log that still need a vector. The log also holds identifiers, repeats and
 * values that have one. Each chunk is read once, however often the count is asked for.
 */
final class PendingVectors {
    private final ValueLog log;
    private final VectorSpace space;
    private final UnaryOperator<List<IndexValue>> lacking;
    private final long firstChunk;
    private final SeenValues seen = new SeenValues();

    /** For each chunk from the first, how many were pending in those before it. The last entry is for all that were read. */
    private final List<Long> pendingBefore = new ArrayList<>(List.of(0L));

    private volatile ValueLog.Place read;
    private volatile long stageChunk;

    /** @param lacking picks the values that want a vector and have none */
    PendingVectors(ValueLog log, VectorSpace space, ValueLog.Place from, UnaryOperator<List<IndexValue>> lacking) {
        this.log = log;
        this.space = space;
        this.lacking = lacking;
        this.firstChunk = from.chunk();
        this.stageChunk = from.chunk();
        this.read = from;
    }

    /** False once the model has changed, or the stage has fallen back after a failure or has passed all that was read. */
    boolean holdsFor(VectorSpace now, ValueLog.Place stage) {
        return now.number() == space.number() && stage.chunk() >= stageChunk && stage.chunk() < read.chunk();
    }

    /** How many are pending from the stage's place on. Once there are enough, all that is unread counts as pending. */
    synchronized long count(ValueLog.Place stage, long enough) {
        stageChunk = Math.max(stageChunk, stage.chunk());
        ValueLog.Place end = log.end(space.table());
        long done = pendingBefore.get(Math.clamp(stage.chunk() - firstChunk, 0, pendingBefore.size() - 1));
        ValueLog.Place place = read;
        while (place.chunk() < end.chunk() && pendingBefore.getLast() - done < enough) {
            List<IndexValue> values = log.read(space.table(), place.chunk());
            if (values.isEmpty()) {
                // Both stages have passed the chunk meanwhile, and it is gone.
                break;
            }
            List<IndexValue> fresh = values.stream()
                    .filter(value -> value.wantsVector() && seen.add(value))
                    .toList();
            pendingBefore.add(pendingBefore.getLast() + lacking.apply(fresh).size());
            place = place.after(values.size());
            read = place;
        }
        return pendingBefore.getLast() - done + Math.max(0, end.values() - place.values());
    }
}
