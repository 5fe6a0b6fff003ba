package dev.chestnut.local;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.PrimitiveSink;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.local.rocks.ValueLog;
import java.util.ArrayList;
import java.util.List;

/**
 * The values that were pending for a stage at any time while this object was in use. There may be millions, so they are
 * kept in Bloom filters, which wrongly report a few other values in a million as pending.
 */
final class LoggedValues implements Pipeline.Pending {
    private static final double MISTAKES = 1e-6;
    private static final int LEAST_ROOM = 100_000;

    private final ValueLog log;
    private final TableId table;
    private final Pipeline.Stage stage;
    private final List<BloomFilter<IndexValue>> seen = new ArrayList<>();
    private long nextChunk;
    private long taken;
    private long room;

    LoggedValues(ValueLog log, TableId table, Pipeline.Stage stage) {
        this.log = log;
        this.table = table;
        this.stage = stage;
    }

    @Override
    public List<IndexValue> without(List<IndexValue> values) {
        nextChunk = Math.max(nextChunk, log.place(table, stage).chunk());
        for (long end = log.end(table).chunk(); nextChunk < end; nextChunk++) {
            log.read(table, nextChunk).forEach(this::take);
        }
        return values.stream()
                .filter(value -> seen.stream().noneMatch(filter -> filter.mightContain(value)))
                .toList();
    }

    /** An overfull filter would claim every value, so each that fills is followed by one as large as all before it. */
    private void take(IndexValue value) {
        if (taken++ == room) {
            long more = Math.max(LEAST_ROOM, room);
            seen.add(BloomFilter.create(LoggedValues::digest, more, MISTAKES));
            room += more;
        }
        seen.getLast().put(value);
    }

    private static void digest(IndexValue value, PrimitiveSink sink) {
        sink.putUnencodedChars(value.index());
        value.parts().forEach(part -> sink.putInt(part.length()).putUnencodedChars(part));
    }
}
