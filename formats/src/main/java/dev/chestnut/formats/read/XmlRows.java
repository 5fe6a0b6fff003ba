package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/**
 * Rows from XML elements. Attributes and children get a column each. A child that repeats in any row is a JSON list in
 * every row, so that its column has one form.
 */
final class XmlRows implements FileRows {
    private static final String TEXT_KEY = "#text";

    private final Content content;
    private final XmlCursor xml;
    private final XmlOutline rows;
    private final TreeColumns columns;
    private final List<String> warnings;
    private XmlOutline at;
    private int parts;

    /** One element. Where text is mixed with children, as in markup, {@code text} is all of it, theirs too. */
    private record Element(
            XmlOutline outline,
            Map<String, String> attributes,
            Map<String, List<Element>> children,
            @Nullable String text) {}

    XmlRows(Content content, XmlOutline top, XmlOutline rows, List<String> warnings) {
        this.content = content;
        this.xml = new XmlCursor(content);
        this.at = top;
        this.rows = rows;
        this.columns = new TreeColumns(content);
        this.warnings = warnings;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // An outline has one node for each path.
    public @Nullable RawRow next() {
        for (int event; (event = xml.next()) != XMLStreamConstants.END_DOCUMENT; ) {
            content.startRow();
            if (event == XMLStreamConstants.END_ELEMENT) {
                at = at.parent();
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                XmlOutline element = at.child(xml.name());
                if (element != rows) {
                    at = element;
                    continue;
                }
                TreeColumns.Branch root = columns.startRow(xml.line());
                parts = 0;
                Element row = read(rows, new StringBuilder());
                putParts(root, row);
                if (row.text() != null) {
                    columns.put(columns.child(root, TEXT_KEY, rows.name()), row.text(), CellKind.TEXT);
                }
                RawRow read = columns.finishRow();
                if (read.extent() > 0) {
                    return read;
                }
            }
        }
        return null;
    }

    private Element read(XmlOutline outline, StringBuilder rowText) {
        Map<String, String> attributes = xml.attributes();
        parts += 1 + attributes.size();
        if (parts > FileLimits.XML_PARTS) {
            throw content.overLimit(
                    "at line " + xml.line() + ", a row has more than the limit of " + FileLimits.XML_PARTS
                            + " elements and attributes. Are the rows further in? Name them with " + Option.PATH + ".");
        }
        Map<String, List<Element>> children = new LinkedHashMap<>();
        int start = rowText.length();
        boolean hasText = false;
        for (int event; (event = xml.next()) != XMLStreamConstants.END_ELEMENT; ) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                XmlOutline child = outline.child(xml.name());
                children.computeIfAbsent(child.name(), name -> new ArrayList<>())
                        .add(read(child, rowText));
            } else {
                String piece = xml.text();
                hasText |= !piece.isBlank();
                rowText.append(piece);
            }
        }
        return new Element(
                outline, attributes, children, hasText ? Padding.stripToNull(rowText.substring(start)) : null);
    }

    private void putParts(TreeColumns.Branch branch, Element element) {
        element.attributes()
                .forEach((name, value) -> columns.put(
                        columns.child(branch, "@" + name, name), Padding.stripToNull(value), CellKind.TEXT));
        element.children().forEach((name, alike) -> {
            TreeColumns.Branch child = columns.child(branch, name, name);
            Element first = alike.getFirst();
            if (first.outline().repeats() || alike.size() > 1) {
                columns.put(child, Json.write(asJson(alike)), CellKind.STRING);
            } else {
                columns.put(child, first.text(), CellKind.TEXT);
                putParts(child, first);
            }
        });
    }

    private static List<Object> asJson(List<Element> alike) {
        return alike.stream().map(XmlRows::asJson).toList();
    }

    private static Object asJson(Element element) {
        if (!element.outline().hasParts()) {
            return Objects.requireNonNullElse(element.text(), "");
        }
        Map<String, Object> json = new LinkedHashMap<>();
        element.attributes()
                .forEach((name, value) -> json.put(element.children().containsKey(name) ? "@" + name : name, value));
        element.children()
                .forEach((name, alike) -> json.put(
                        name, alike.getFirst().outline().repeats() ? asJson(alike) : asJson(alike.getFirst())));
        if (element.text() != null) {
            json.put(TEXT_KEY, element.text());
        }
        return json;
    }

    @Override
    public List<String> headings() {
        return columns.headings();
    }

    @Override
    public boolean isFiller(int column) {
        return columns.isGroup(column);
    }

    @Override
    public List<String> warnings() {
        return warnings;
    }

    @Override
    public void close() {
        xml.close();
    }
}
