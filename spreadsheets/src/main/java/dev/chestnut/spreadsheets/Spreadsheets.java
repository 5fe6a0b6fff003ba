package dev.chestnut.spreadsheets;

import dev.chestnut.api.FileFormat;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.FormatReader;
import dev.chestnut.formats.read.RowSource;
import dev.chestnut.formats.read.Workbook;
import dev.chestnut.formats.read.WorkbookSource;

/** The service by which loads find this module. */
public final class Spreadsheets implements FormatReader {
    private static final int MANIFEST_SAMPLE = 1 << 16;

    @Override
    public boolean reads(FileFormat format) {
        return format == FileFormat.XLS || format == FileFormat.ODS || format == FileFormat.HTML;
    }

    @Override
    public RowSource open(Content content, FileFormat format, ReadOptions options) {
        return new WorkbookSource(content, workbook(content, format), options);
    }

    private static Workbook workbook(Content content, FileFormat format) {
        if (format == FileFormat.HTML) {
            StreamedWorkbook page = new StreamedWorkbook(content, expansion -> new HtmlRows(content, expansion));
            return page.largestFirst()
                    .orElseThrow(() ->
                            content.invalid("it is a web page with no table of rows. Download the data file itself."));
        }
        if (format == FileFormat.ODS) {
            if (content.isBinary()
                    && content.part("META-INF/manifest.xml")
                            .sample(MANIFEST_SAMPLE)
                            .contains("encryption-data")) {
                throw content.invalid("it is a workbook with a password. Save it with none.");
            }
            Content xml = content.isBinary() ? content.part("content.xml") : content;
            return new StreamedWorkbook(content, expansion -> new OdsRows(xml, expansion));
        }
        return content.isBinary()
                ? new XlsWorkbook(content)
                : new StreamedWorkbook(content, expansion -> new ExcelXmlRows(content, expansion));
    }
}
