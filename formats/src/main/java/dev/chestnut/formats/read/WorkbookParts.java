package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.dhatim.fastexcel.reader.CellRangeAddress;

/**
 * Reads what the workbook library misreads or leaves out. It lets a conditional format overwrite a cell format that has
 * the same id, and it doesn't report merged cells.
 */
final class WorkbookParts {
    private final Content content;

    private interface Visitor {
        void visit(String parent, XMLStreamReader element) throws XMLStreamException;
    }

    WorkbookParts(Content content) {
        this.content = content;
    }

    /** The codes of the cell formats that the workbook spells out, by id. */
    Map<Integer, String> numberFormats() {
        Map<Integer, String> codes = new HashMap<>();
        read("/styles.xml", "numFmt", (parent, format) -> {
            if (parent.equals("numFmts")) {
                codes.put(Integer.valueOf(attribute(format, "numFmtId")), attribute(format, "formatCode"));
            }
        });
        return codes;
    }

    /** Whether an export made the workbook, and no spreadsheet has saved it since. */
    boolean isExport() {
        List<String> applications = new ArrayList<>();
        read("/docProps/app.xml", "Application", (parent, name) -> {
            if (name.next() == XMLStreamConstants.CHARACTERS) {
                applications.add(name.getText());
            }
        });
        return applications.contains(DataFile.EXPORTING_APPLICATION);
    }

    /** The merged cells of the sheet that has this relationship id, in the order of their first lines and columns. */
    List<Merge> merges(String sheetId) {
        List<String> targets = new ArrayList<>();
        read("/workbook.xml.rels", "Relationship", (parent, relation) -> {
            if (attribute(relation, "Id").equals(sheetId)) {
                targets.add(attribute(relation, "Target"));
            }
        });
        List<Merge> merges = new ArrayList<>();
        for (String target : targets) {
            read(target.startsWith("/") ? target : "/" + target, "mergeCell", (parent, merge) -> {
                CellRangeAddress cells = CellRangeAddress.valueOf(attribute(merge, "ref"));
                merges.add(new Merge(
                        cells.getFirstRow() + 1,
                        cells.getLastRow() + 1,
                        cells.getFirstColumn(),
                        cells.getLastColumn()));
                content.checkMerges(merges.size());
            });
        }
        merges.sort(Comparator.comparingInt(Merge::firstLine).thenComparingInt(Merge::firstColumn));
        return merges;
    }

    private static String attribute(XMLStreamReader element, String name) {
        return Objects.requireNonNullElse(element.getAttributeValue(null, name), "");
    }

    /** Visits the elements with a name, in the part whose path has an ending. */
    private void read(String ending, String name, Visitor visitor) {
        String wanted = ending.toLowerCase(Locale.ROOT);
        try (ZipFile zip = new ZipFile(content.path().toFile(), ISO_8859_1)) {
            Optional<? extends ZipEntry> part = zip.stream()
                    .filter(entry ->
                            ("/" + entry.getName()).toLowerCase(Locale.ROOT).endsWith(wanted))
                    .min(Comparator.comparingInt(entry -> entry.getName().length()));
            if (part.isPresent()) {
                visit(XmlCursor.FACTORY.createXMLStreamReader(zip.getInputStream(part.get())), name, visitor);
            }
        } catch (IOException | XMLStreamException | IllegalArgumentException | IndexOutOfBoundsException e) {
            throw XlsxWorkbook.damaged(content, e);
        }
    }

    private static void visit(XMLStreamReader xml, String name, Visitor visitor) throws XMLStreamException {
        Deque<String> open = new ArrayDeque<>(List.of(""));
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                String parent = open.getLast();
                open.add(xml.getLocalName());
                if (xml.getLocalName().equals(name)) {
                    visitor.visit(parent, xml);
                }
            } else if (event == XMLStreamConstants.END_ELEMENT) {
                open.removeLast();
            }
        }
    }
}
