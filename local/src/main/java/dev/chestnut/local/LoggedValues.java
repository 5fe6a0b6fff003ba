package dev.chestnut.local;

import com.google.common.hash.BloomFilter;
import com.google.common.hash.PrimitiveSink;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.local.rocks.ValueLog;
import java.util.List;

/**
 * The values that the log has held for a stage since this was made. There may be millions, so a filter keeps them in
 * under four bytes each, and takes one other value in a million for one of them.
 */
final class LoggedValues implements Pipeline.Pending {
    private static final double MISTAKES = 1e-6;
    private static final int ROOM_FOR_LATER_WRITES = 100_000;

    private final ValueLog log;
    private final TableId table;
    private final Pipeline.Stage stage;
    private final BloomFilter<IndexValue> seen;
    private long nextChunk;

    LoggedValues(ValueLog log, TableId table, Pipeline.Stage stage) {
        this.log = log;
        this.table = table;
        this.stage = stage;
        long done = log.place(table, stage).values();
        long owed = Math.max(0, log.end(table).values() - done);
        this.seen = BloomFilter.create(LoggedValues::digest, owed + ROOM_FOR_LATER_WRITES, MISTAKES);
    }

    @Override
    public List<IndexValue> without(List<IndexValue> values) {
        nextChunk = Math.max(nextChunk, log.place(table, stage).chunk());
        for (long end = log.end(table).chunk(); nextChunk < end; nextChunk++) {
            log.read(table, nextChunk).forEach(seen::put);
        }
        return values.stream().filter(value -> !seen.mightContain(value)).toList();
    }

    private static void digest(IndexValue value, PrimitiveSink sink) {
        sink.putUnencodedChars(value.index());
        value.parts().forEach(part -> sink.putInt(part.length()).putUnencodedChars(part));
    }
}
