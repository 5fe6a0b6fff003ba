package dev.chestnut.parquet;

import com.google.common.base.Throwables;
import com.google.common.io.CountingOutputStream;
import dev.chestnut.core.read.MemoryBudget;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.compression.CompressionCodecFactory.BytesInputCompressor;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.DelegatingPositionOutputStream;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Writes rows in groups, each of which is held in memory. It uses parquet-java below the classes that need Hadoop. */
final class RowGroups {
    private static final long GROUP_BYTES = 16 << 20;
    private static final int PAGE_BYTES = 1 << 18;

    private final List<ColumnLayout.Encoding> encodings;
    private final MessageType schema;
    private final ParquetProperties properties = ParquetProperties.builder()
            .withPageSize(PAGE_BYTES)
            .withDictionaryPageSize(PAGE_BYTES)
            .build();
    private final ParquetFileWriter file;
    private Group group;

    RowGroups(List<ColumnLayout.Encoding> encodings, OutputStream out) throws IOException {
        MemoryBudget.current().expect(2 * GROUP_BYTES);
        this.encodings = encodings;
        this.schema = new MessageType(
                "rows",
                encodings.stream().<Type>map(ColumnLayout.Encoding::type).toList());
        this.file = newFile(new Target(out));
        this.group = new Group();
        file.start();
    }

    /** The compiler would want Hadoop's classes for the other constructors, so this one is found when it is called. */
    private ParquetFileWriter newFile(OutputFile target) throws IOException {
        MethodType signature = MethodType.methodType(
                void.class,
                OutputFile.class,
                MessageType.class,
                ParquetFileWriter.Mode.class,
                long.class,
                int.class,
                FileEncryptionProperties.class,
                ParquetProperties.class);
        try {
            return (ParquetFileWriter) MethodHandles.publicLookup()
                    .findConstructor(ParquetFileWriter.class, signature)
                    .invokeWithArguments(
                            target, schema, ParquetFileWriter.Mode.CREATE, GROUP_BYTES, 0, null, properties);
        } catch (Throwable e) {
            Throwables.throwIfInstanceOf(e, IOException.class);
            Throwables.throwIfUnchecked(e);
            throw new LinkageError("parquet-java lacks the constructor that is called", e);
        }
    }

    void write(@Nullable Object[] values) throws IOException {
        for (int column = 0; column < values.length; column++) {
            Object value = values[column];
            if (value == null) {
                group.writers.get(column).writeNull(0, 0);
            } else {
                encodings.get(column).writer().accept(group.writers.get(column), value);
            }
        }
        group.columns.endRecord();
        group.rows++;
        if (group.columns.getBufferedSize() >= GROUP_BYTES) {
            group.flush();
            group = new Group();
        }
    }

    void finish(Map<String, String> notes) throws IOException {
        if (group.rows > 0) {
            group.flush();
        }
        file.end(notes);
    }

    private final class Group {
        final ColumnChunkPageWriteStore pages = new ColumnChunkPageWriteStore(
                new SnappyCompressor(), schema, properties.getAllocator(), properties.getColumnIndexTruncateLength());
        final ColumnWriteStore columns = properties.newColumnWriteStore(schema, pages);
        final List<ColumnWriter> writers =
                schema.getColumns().stream().map(columns::getColumnWriter).toList();
        long rows;

        void flush() throws IOException {
            file.startBlock(rows);
            columns.flush();
            pages.flushToFileWriter(file);
            file.endBlock();
            columns.close();
        }
    }

    private static final class SnappyCompressor implements BytesInputCompressor {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream((int) page.size());
            page.writeAllTo(bytes);
            return BytesInput.from(Snappy.compress(bytes.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.SNAPPY;
        }

        @Override
        public void release() {}
    }

    /** The caller's stream, which is flushed at the end but stays open. */
    private record Target(OutputStream out) implements OutputFile {
        @Override
        public PositionOutputStream create(long blockSize) {
            CountingOutputStream counted = new CountingOutputStream(new BufferedOutputStream(out));
            return new DelegatingPositionOutputStream(counted) {
                @Override
                public long getPos() {
                    return counted.getCount();
                }

                @Override
                public void close() throws IOException {
                    flush();
                }
            };
        }

        @Override
        public PositionOutputStream createOrOverwrite(long blockSize) {
            return create(blockSize);
        }

        @Override
        public boolean supportsBlockSize() {
            return false;
        }

        @Override
        public long defaultBlockSize() {
            return 0;
        }
    }
}
