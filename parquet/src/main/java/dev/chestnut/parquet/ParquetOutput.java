package dev.chestnut.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Field;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.write.Output;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes Parquet. A column's type depends on all its values and comes first in the file, so the rows wait in a temporary
 * file until the last is seen.
 */
final class ParquetOutput implements Output {
    private static final int NO_VALUE = -1;

    private final List<ColumnLayout> columns;
    private final OutputStream out;

    /** It has no name in the file system, so an export that fails leaves nothing behind. */
    private final FileChannel spool;

    private final DataOutputStream spooled;
    private long rows;

    ParquetOutput(List<Field> fields, OutputStream out) throws IOException {
        this.columns = fields.stream().map(ColumnLayout::new).toList();
        this.out = out;
        this.spool = FileChannel.open(
                Files.createTempFile("chestnut-export", null),
                StandardOpenOption.READ,
                StandardOpenOption.WRITE,
                StandardOpenOption.DELETE_ON_CLOSE);
        this.spooled = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(spool)));
    }

    @Override
    public void write(List<? extends @Nullable Object> cells) throws IOException {
        for (int column = 0; column < columns.size(); column++) {
            Object cell = cells.get(column);
            if (cell == null) {
                spooled.writeInt(NO_VALUE);
            } else {
                columns.get(column).add(cell);
                byte[] text = Values.text(cell).getBytes(UTF_8);
                spooled.writeInt(text.length);
                spooled.write(text);
            }
        }
        rows++;
    }

    @Override
    public void finish() throws IOException {
        try (FileChannel waiting = spool) {
            spooled.flush();
            DataInputStream in =
                    new DataInputStream(new BufferedInputStream(Channels.newInputStream(waiting.position(0))));
            List<ColumnLayout.Encoding> encodings =
                    columns.stream().map(ColumnLayout::encoding).toList();
            Map<Integer, ExportNotes.Spellings> spellings = new TreeMap<>();
            RowGroups file = new RowGroups(encodings, out);
            @Nullable Object[] values = new Object[columns.size()];
            for (long row = 0; row < rows; row++) {
                for (int column = 0; column < values.length; column++) {
                    int length = in.readInt();
                    Object value = length == NO_VALUE
                            ? null
                            : Values.parse(columns.get(column).type(), new String(in.readNBytes(length), UTF_8));
                    values[column] = value;
                    if (value != null && encodings.get(column).losesSpellings()) {
                        spellings
                                .computeIfAbsent(column, first -> new ExportNotes.Spellings())
                                .add(value);
                    }
                }
                file.write(values);
            }
            Map<String, String> notes = new TreeMap<>();
            columns.forEach(column ->
                    notes.put(ExportNotes.TYPE + column.name(), column.type().id()));
            for (Map.Entry<Integer, ExportNotes.Spellings> column : spellings.entrySet()) {
                notes.put(
                        ExportNotes.SPELLINGS + columns.get(column.getKey()).name(),
                        column.getValue().finish());
            }
            file.finish(notes);
        }
    }
}
