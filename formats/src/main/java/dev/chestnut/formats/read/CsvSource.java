package dev.chestnut.formats.read;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import java.io.IOException;
import java.util.List;
import java.util.Objects;

/** A CSV or TSV file. */
final class CsvSource implements RowSource {
    private final Content content;
    private final ReadOptions options;
    private final CsvDialect dialect;

    CsvSource(Content content, FileFormat format, ReadOptions options) {
        this.content = content;
        this.options = options;
        this.dialect = CsvDialect.detect(content, format, options);
    }

    @Override
    public FileRows open() throws IOException {
        int skipped = Math.max(Objects.requireNonNullElse(options.skipRows(), 0), dialect.declared() ? 1 : 0);
        return new GridReader(content, new CsvGrid(content, dialect, skipped), options, List.of());
    }

    @Override
    public boolean hasHeader() {
        return true;
    }

    @Override
    public boolean suggestsDecimalComma() {
        return dialect.separator() == ';';
    }
}
