package dev.chestnut.local.rocks;

import dev.chestnut.core.table.Row;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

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

    /** Decodes only the cells with these names, which are in UTF-8. Those that the row lacks become null. */
    static void readCells(ByteBuffer bytes, byte[][] names, @Nullable String[] cells) {
        byte[] encoded = bytes.array();
        int offset = bytes.arrayOffset();
        Bytes.skipSized(bytes.position(Long.BYTES));
        Arrays.fill(cells, null);
        for (int left = Bytes.readCount(bytes), wanted = names.length; left > 0 && wanted > 0; left--) {
            int from = Bytes.skipSized(bytes);
            int place = 0;
            while (place < names.length
                    && !Arrays.equals(
                            encoded, offset + from, offset + bytes.position(), names[place], 0, names[place].length)) {
                place++;
            }
            if (place < names.length) {
                cells[place] = Bytes.readSized(bytes);
                wanted--;
            } else {
                Bytes.skipSized(bytes);
            }
        }
    }
}
