package dev.chestnut.parquet;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Values;
import dev.chestnut.formats.read.CellKind;
import dev.chestnut.formats.read.CellText;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.DeclaredSchema;
import dev.chestnut.formats.read.FileLimits;
import dev.chestnut.formats.read.FileRows;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.RowSource;
import dev.hardwood.InputFile;
import dev.hardwood.metadata.FileMetaData;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.reader.RowReader;
import dev.hardwood.row.StructAccessor;
import dev.hardwood.schema.SchemaNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A Parquet file. A struct's members get a column each, and lists and maps become JSON text. */
final class ParquetSource implements RowSource {
    private final Content content;
    private final List<Leaf> leaves = new ArrayList<>();
    private final ExportNotes notes;
    private final PandasNotes pandas;
    private final PandasNotes.@Nullable Index index;
    private final DeclaredSchema schema;
    private final long count;

    /** What becomes one column, and the places of the structs that lead to it and of itself. */
    private record Leaf(
            String heading,
            int[] path,
            SchemaNode node,
            @Nullable LongFunction<Object> meaning) {
        @Nullable
        FieldType type() {
            return meaning == null ? ParquetValues.type(node) : null;
        }

        @Nullable
        String read(StructAccessor row) {
            StructAccessor struct = row;
            for (int depth = 0; depth < path.length - 1 && struct != null; depth++) {
                struct = struct.isNull(path[depth]) ? null : struct.getStruct(path[depth]);
            }
            int place = path[path.length - 1];
            if (struct == null || struct.isNull(place)) {
                return null;
            }
            Object value = struct.getValue(place);
            // The library puts this mark in place of bytes that are no UTF-8.
            if (value instanceof String text && text.indexOf('\ufffd') >= 0) {
                return CellText.of(struct.getBinary(place));
            }
            return meaning != null && value instanceof Long count
                    ? meaning.apply(count).toString()
                    : ParquetValues.text(value, node);
        }
    }

    ParquetSource(Content content) {
        this.content = content;
        try (ParquetFileReader file = ParquetFileReader.open(InputFile.of(content.path()))) {
            FileMetaData footer = file.getFileMetaData();
            content.checkColumns(file.getFileSchema().getColumnCount(), 1);
            content.checkUnpacked(
                    footer.rowGroups().stream()
                            .flatMap(group -> group.columns().stream())
                            .mapToLong(chunk -> chunk.metaData().totalUncompressedSize())
                            .sum(),
                    content.size());
            this.count = footer.numRows();
            this.notes = ExportNotes.of(footer);
            this.pandas = new PandasNotes(footer);
            addLeaves(file.getFileSchema().getRootNode(), "", new int[0]);
        } catch (IOException | RuntimeException | StackOverflowError e) {
            throw explain(e);
        }
        List<DeclaredSchema.Column> columns = new ArrayList<>();
        leaves.forEach(leaf -> columns.add(new DeclaredSchema.Column(
                leaf.heading(), notes.type(leaf.heading()).orElse(leaf.type()))));
        this.index = pandas.index()
                .filter(range ->
                        leaves.stream().noneMatch(leaf -> leaf.heading().equals(range.name())))
                .orElse(null);
        if (index != null) {
            content.checkHeading(index.name(), 1);
            columns.add(new DeclaredSchema.Column(Values.nfc(index.name()), FieldType.INTEGER));
        }
        this.schema = new DeclaredSchema(columns, List.of());
    }

    private void addLeaves(SchemaNode.GroupNode group, String prefix, int[] above) {
        if (above.length > FileLimits.NESTING) {
            throw content.overLimit("it is nested deeper than the limit of " + FileLimits.NESTING + " levels.");
        }
        for (int place = 0; place < group.children().size(); place++) {
            SchemaNode node = group.children().get(place);
            int[] path = Arrays.copyOf(above, above.length + 1);
            path[above.length] = place;
            String heading = Values.nfc(prefix + node.name());
            content.checkHeading(heading, 1);
            if (node instanceof SchemaNode.GroupNode inner
                    && inner.isStruct()
                    && inner.repetitionType() != RepetitionType.REPEATED) {
                addLeaves(inner, heading + ".", path);
            } else {
                leaves.add(new Leaf(heading, path, node, pandas.meaning(prefix + node.name())));
            }
        }
    }

    private ChestnutException explain(Throwable failure) {
        Throwable root = Throwables.getRootCause(failure);
        if (root instanceof ChestnutException explained) {
            return explained;
        }
        if (root instanceof OutOfMemoryError) {
            return content.overLimit(
                    "it has a page too large for Java's memory. If it is sound, give Java more with -Xmx.");
        }
        return content.damaged("Parquet file", failure, "Copy or export it again.");
    }

    @Override
    public Optional<DeclaredSchema> declared() {
        return Optional.of(schema);
    }

    @Override
    public FileRows open() throws IOException {
        ParquetFileReader file = ParquetFileReader.open(new GuardedFile(InputFile.of(content.path())));
        try {
            return new Rows(file, file.rowReader());
        } catch (RuntimeException e) {
            file.close();
            throw explain(e);
        }
    }

    private final class Rows implements FileRows {
        private final ParquetFileReader file;
        private final RowReader rows;
        private final List<String> headings = schema.headings();
        private final CellKind[] kinds = schema.kinds();
        private final List<UnaryOperator<@Nullable String>> spellings =
                headings.stream().map(notes::spellings).toList();
        private long number;
        private long characters;

        Rows(ParquetFileReader file, RowReader rows) {
            this.file = file;
            this.rows = rows;
        }

        @Override
        public @Nullable RawRow next() {
            @Nullable String[] cells = new String[kinds.length];
            try {
                if (!rows.hasNext()) {
                    if (number < count) {
                        throw new IOException("it has " + number + " of the " + count + " rows that it states");
                    }
                    return null;
                }
                rows.next();
                for (int column = 0; column < leaves.size(); column++) {
                    cells[column] =
                            spellings.get(column).apply(leaves.get(column).read(rows));
                }
            } catch (IOException | RuntimeException | InternalError | OutOfMemoryError e) {
                // The file is mapped into memory, where reading one that has been cut short is an InternalError.
                throw explain(e);
            }
            if (index != null) {
                cells[leaves.size()] = Long.toString(index.start() + number * index.step());
            }
            RawRow row = new RawRow(++number, cells, kinds, null);
            long size = row.characters();
            if (size > FileLimits.ROW_SIZE) {
                throw content.overLimit(
                        "row " + number + " is larger than the limit of " + (FileLimits.ROW_SIZE >> 20) + " MiB.");
            }
            // Dictionaries and runs unpack to far more than the sizes that the footer states.
            content.checkUnpacked(characters += size + 1, content.size());
            content.advanceTo((double) number / count);
            return row;
        }

        @Override
        public List<String> headings() {
            return headings;
        }

        @Override
        public List<String> warnings() {
            return List.of();
        }

        @Override
        public void close() {
            rows.close();
            content.release(file);
        }
    }
}
