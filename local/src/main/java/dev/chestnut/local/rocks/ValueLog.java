package dev.chestnut.local.rocks;

import com.google.common.collect.Iterables;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.rocksdb.RocksDBException;
import org.rocksdb.WriteBatch;

/** For each table, the values that are pending for spelling and vectors, in the order written, until both have them. */
public final class ValueLog {
    /** Small enough that embedding one takes under a second, large enough to batch well. */
    private static final int CHUNK_VALUES = 512;

    private static final List<Pipeline.Stage> READERS = List.of(Pipeline.Stage.SPELLING, Pipeline.Stage.VECTORS);

    private final Database database;

    /** A point in a log: how many chunks, and how many values, come before it. */
    public record Place(long chunk, long values) {
        public Place after(int valuesInChunk) {
            return new Place(chunk + 1, values + valuesInChunk);
        }
    }

    public ValueLog(Database database) {
        this.database = database;
    }

    public Place end(TableId table) {
        return place(endKey(table));
    }

    /** The place before which a stage's work is durable. */
    public Place place(TableId table, Pipeline.Stage stage) {
        return place(placeKey(table, stage));
    }

    /** Empty if the table's log was dropped. */
    public List<IndexValue> read(TableId table, long chunk) {
        byte[] stored = database.get(chunkKey(table, chunk));
        List<IndexValue> values = new ArrayList<>();
        for (ByteBuffer bytes = ByteBuffer.wrap(stored == null ? new byte[0] : stored); bytes.hasRemaining(); ) {
            String index = Bytes.readSized(bytes);
            String[] parts = new String[Bytes.readCount(bytes)];
            Arrays.setAll(parts, i -> Bytes.readSized(bytes));
            values.add(new IndexValue(index, List.of(parts)));
        }
        return values;
    }

    /** Records a stage's place, and removes the chunks that both stages are now past. */
    public synchronized void acknowledge(TableId table, Pipeline.Stage stage, Place place) {
        long from = READERS.stream()
                .mapToLong(each -> place(table, each).chunk())
                .min()
                .orElseThrow();
        long to = READERS.stream()
                .mapToLong(each -> (each == stage ? place : place(table, each)).chunk())
                .min()
                .orElseThrow();
        database.write(batch -> {
            batch.put(placeKey(table, stage), encode(place));
            for (long chunk = from; chunk < to; chunk++) {
                batch.delete(chunkKey(table, chunk));
            }
        });
    }

    public void drop(TableId table) {
        database.drop(StoreKeys.log(table).toArray());
    }

    /** Adds values as part of a write of rows. The caller lets one such write run at a time. */
    void append(WriteBatch batch, TableId table, Collection<IndexValue> values) throws RocksDBException {
        if (values.isEmpty()) {
            return;
        }
        Place end = end(table);
        for (List<IndexValue> chunk : Iterables.partition(values, CHUNK_VALUES)) {
            Bytes bytes = new Bytes();
            for (IndexValue value : chunk) {
                bytes.putSized(value.index()).putCount(value.parts().size());
                value.parts().forEach(bytes::putSized);
            }
            batch.put(chunkKey(table, end.chunk()), bytes.toArray());
            end = end.after(chunk.size());
        }
        batch.put(endKey(table), encode(end));
    }

    private Place place(byte[] key) {
        ByteBuffer bytes = ByteBuffer.wrap(Objects.requireNonNullElse(database.get(key), new byte[2 * Long.BYTES]));
        return new Place(bytes.getLong(), bytes.getLong());
    }

    private static byte[] encode(Place place) {
        return new Bytes().putLong(place.chunk()).putLong(place.values()).toArray();
    }

    private static byte[] endKey(TableId table) {
        return StoreKeys.log(table).put('E').toArray();
    }

    private static byte[] placeKey(TableId table, Pipeline.Stage stage) {
        return StoreKeys.log(table).put('P').putSized(stage.name()).toArray();
    }

    private static byte[] chunkKey(TableId table, long chunk) {
        return StoreKeys.log(table).put('V').putLong(chunk).toArray();
    }
}
