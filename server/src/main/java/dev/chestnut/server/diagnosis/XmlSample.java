package dev.chestnut.server.diagnosis;

import static java.util.stream.Collectors.groupingBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.diagnosis.Sample.Cell;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Finds the rows in XML. The loader reads a row's attributes and its children's texts, or else its named fields. */
final class XmlSample {
    private static final int MAX_DEPTH = 64;

    /** Names are as the loader has them: {@code {namespace}name}. */
    private static final class Element {
        final String path;
        final String name;
        final Map<String, String> attributes = new LinkedHashMap<>();
        final List<Element> children = new ArrayList<>();
        final StringBuilder text = new StringBuilder();
        boolean whole;

        Element(String path, String name) {
            this.path = path;
            this.name = name;
        }

        /** As in {@code <field name="city">Leeds</field>}. */
        boolean isNamedField() {
            return name.equals("field")
                    && children.isEmpty()
                    && (attributes.containsKey("name") || attributes.size() == 1);
        }

        boolean mayBeRow() {
            return !isNamedField() && (!children.isEmpty() || (!attributes.isEmpty() && !hasText()));
        }

        boolean hasText() {
            return !text.toString().isBlank();
        }
    }

    private XmlSample() {}

    static Sample read(String text) {
        List<Element> records = records(parse(text));
        Element first = records.getFirst();
        if (!first.whole) {
            throw Sample.endsEarly();
        }
        Optional<String> naming = first.children.stream()
                .filter(Element::isNamedField)
                .map(field -> field.attributes.containsKey("name")
                        ? "name"
                        : field.attributes.keySet().iterator().next())
                .findFirst();
        List<Map<String, Cell>> rows = new ArrayList<>();
        Map<String, Cell> cutRow = Map.of();
        for (Element record : records) {
            if (record.whole) {
                rows.add(row(record, naming));
            } else {
                cutRow = row(record, naming);
            }
        }
        Map<String, Object> options = new LinkedHashMap<>(Map.of("record_path", first.path));
        naming.ifPresent(attribute -> options.put("field_attribute", attribute));
        return Sample.ofNamedCells(options, rows, cutRow);
    }

    /** The outermost elements that repeat. If none does, the file has one row, within any wrappers. */
    private static List<Element> records(Element root) {
        for (List<Element> level = root.children;
                !level.isEmpty();
                level = level.stream().flatMap(each -> each.children.stream()).toList()) {
            List<List<Element>> repeated = level.stream().collect(groupingBy(each -> each.path)).values().stream()
                    .filter(alike -> alike.size() > 1 && alike.stream().anyMatch(Element::mayBeRow))
                    .toList();
            if (repeated.size() > 1) {
                throw Sample.refusal("it has several kinds of rows");
            }
            if (!repeated.isEmpty()) {
                return repeated.getFirst();
            }
        }
        Element only = root;
        while (only.children.size() == 1 && only.children.getFirst().mayBeRow()) {
            only = only.children.getFirst();
        }
        return List.of(only);
    }

    private static Map<String, Cell> row(Element record, Optional<String> naming) {
        if (record.hasText() || (naming.isPresent() && !record.attributes.isEmpty())) {
            throw Sample.refusal("it would drop what " + Sample.quote(record.name) + " holds beside its fields");
        }
        Map<String, Cell> row = new LinkedHashMap<>();
        record.attributes.forEach((name, value) -> row.put(name, Cell.of(value)));
        for (Element child : record.children) {
            String column =
                    naming.isEmpty() ? child.name : child.isNamedField() ? child.attributes.get(naming.get()) : null;
            if (column == null || !child.children.isEmpty() || child.attributes.size() > (naming.isEmpty() ? 0 : 1)) {
                throw Sample.refusal("it would drop the attributes or elements within " + Sample.quote(child.name));
            }
            if (row.put(column, Cell.of(child.whole ? child.text.toString().strip() : "")) != null) {
                throw Sample.refusal("a row has " + Sample.quote(column) + " more than once");
            }
        }
        return row;
    }

    /** Reads as far as the text is well formed. A fault before the cut stops the loader too, before it imports a row. */
    private static Element parse(String text) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        Element document = new Element("", "");
        Deque<Element> open = new ArrayDeque<>(List.of(document));
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(text));
            while (reader.hasNext()) {
                switch (reader.next()) {
                    case XMLStreamConstants.START_ELEMENT -> open.push(start(reader, open));
                    case XMLStreamConstants.END_ELEMENT -> open.pop().whole = true;
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA ->
                        open.getFirst().text.append(reader.getText());
                    default -> {}
                }
            }
        } catch (XMLStreamException cut) {
            // What came before it is the sample.
        }
        if (document.children.isEmpty()) {
            throw Sample.endsEarly();
        }
        return document.children.getFirst();
    }

    private static Element start(XMLStreamReader reader, Deque<Element> open) {
        if (open.size() > MAX_DEPTH) {
            throw new ChestnutException(ErrorCode.LIMIT_EXCEEDED, "XML may nest " + MAX_DEPTH + " deep.");
        }
        String name = reader.getName().toString();
        Element element = new Element(open.size() == 1 ? "." : open.getFirst().path + "/" + name, name);
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (!XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI.equals(reader.getAttributeNamespace(i))) {
                element.attributes.put(reader.getAttributeName(i).toString(), reader.getAttributeValue(i));
            }
        }
        open.getFirst().children.add(element);
        return element;
    }
}
