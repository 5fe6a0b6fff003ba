package dev.chestnut.local.rocks;

import dev.chestnut.core.table.Row;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** A row as RocksDB holds it: its version, its source, then each cell's storage name and text. */
record StoredRow(long version, Row row) {

    byte[] encode(Bytes bytes) {
        bytes.putLong(version).putSized(row.source()).putCount(row.cells().size());
        row.cells().forEach((name, text) -> bytes.putSized(name).putSized(text));
        return bytes.toArray();
    }

    static StoredRow decode(String id, byte[] encoded) {
        ByteBuffer bytes = ByteBuffer.wrap(encoded);
        long version = bytes.getLong();
        String source = Bytes.readSized(bytes);
        int count = Bytes.readCount(bytes);
        Map<String, String> cells = HashMap.newHashMap(count);
        for (int i = 0; i < count; i++) {
            cells.put(Bytes.readSized(bytes), Bytes.readSized(bytes));
        }
        return new StoredRow(version, new Row(id, cells, source));
    }
}
