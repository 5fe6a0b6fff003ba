package dev.chestnut.formats.read;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import java.util.ServiceLoader;
import java.util.Set;

/** Opens one file with the reader of its format. */
final class Sources {
    private static final Set<FileFormat> WITH_SHEETS =
            Set.of(FileFormat.XLSX, FileFormat.XLS, FileFormat.ODS, FileFormat.HTML);
    private static final Set<FileFormat> WITH_PATHS = Set.of(FileFormat.JSON, FileFormat.JSONL, FileFormat.XML);

    private Sources() {}

    static RowSource open(Content content, ReadOptions options) {
        FileFormat format = FormatDetector.detect(content, options);
        boolean hasHeader = WITH_SHEETS.contains(format) || format == FileFormat.CSV || format == FileFormat.TSV;
        if (options.sheet() != null && !WITH_SHEETS.contains(format)) {
            throw unused(content, format, Option.SHEET);
        }
        if (options.path() != null && !WITH_PATHS.contains(format)) {
            throw unused(content, format, Option.PATH);
        }
        if (options.skipRows() != null && options.skipRows() != 0 && !hasHeader) {
            throw unused(content, format, Option.SKIP_ROWS);
        }
        return switch (format) {
            case CSV, TSV -> new CsvSource(content, format, options);
            case JSON, JSONL ->
                TypedRows.startsLikeThem(content.sample(64))
                        ? new TypedRows(content)
                        : new JsonSource(content, format, options.path());
            case XML -> new XmlSource(content, options.path());
            case XLSX -> new WorkbookSource(content, new XlsxWorkbook(content), options);
            case PARQUET -> optional(content, format, "chestnut-parquet").open(content, format, options);
            case XLS, ODS, HTML ->
                optional(content, format, "chestnut-spreadsheets").open(content, format, options);
        };
    }

    private static FormatReader optional(Content content, FileFormat format, String module) {
        return ServiceLoader.load(FormatReader.class, FormatReader.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .filter(reader -> reader.reads(format))
                .findFirst()
                .orElseThrow(() -> new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        content.name() + " is " + format + ". To read it, add dev.chestnut:" + module
                                + " to the program's dependencies."));
    }

    private static ChestnutException unused(Content content, FileFormat format, Option option) {
        return new ChestnutException(
                ErrorCode.INVALID_REQUEST,
                content.name() + " is " + format + ", for which " + option + " has no meaning.");
    }
}
