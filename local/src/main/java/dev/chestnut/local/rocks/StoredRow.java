package dev.chestnut.local.rocks;

import dev.chestnut.core.table.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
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

    /** Decodes only some cells. They are named twice, as text and in UTF-8, so that the others' names stay bytes. */
    static Map<String, String> cells(ByteBuffer bytes, List<String> storages, byte[][] names) {
        byte[] encoded = bytes.array();
        int offset = bytes.arrayOffset();
        Bytes.skipSized(bytes.position(Long.BYTES));
        Map<String, String> cells = HashMap.newHashMap(names.length);
        for (int left = Bytes.readCount(bytes); left > 0 && cells.size() < names.length; left--) {
            int from = Bytes.skipSized(bytes);
            int place = 0;
            while (place < names.length
                    && !Arrays.equals(
                            encoded, offset + from, offset + bytes.position(), names[place], 0, names[place].length)) {
                place++;
            }
            if (place < names.length) {
                cells.put(storages.get(place), Bytes.readSized(bytes));
            } else {
                Bytes.skipSized(bytes);
            }
        }
        return cells;
    }
}
