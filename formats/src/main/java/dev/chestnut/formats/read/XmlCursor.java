package dev.chestnut.formats.read;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import java.io.IOException;
import java.io.Reader;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/** Steps through an XML file. It reads no DTD and so expands no entity, external or not, beyond XML's own five. */
public final class XmlCursor implements AutoCloseable {
    static final XMLInputFactory FACTORY = factory();
    private static final String SCHEMA_INSTANCE = "http://www.w3.org/2001/XMLSchema-instance";
    private static final Pattern DECLARES_ENCODING =
            Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"'](?!(?i)utf)([\\w.:-]+)");

    private final Content content;
    private final Reader input;
    private final XMLStreamReader xml;
    private int depth;

    public XmlCursor(Content content) {
        this.content = content;
        Matcher declaration = DECLARES_ENCODING.matcher(content.sample(256));
        try {
            this.input = declaration.lookingAt() ? content.text(declaration.group(1)) : content.text();
        } catch (IOException e) {
            throw explain(e, 1);
        }
        try {
            this.xml = FACTORY.createXMLStreamReader(input);
        } catch (XMLStreamException e) {
            close();
            throw explain(e, 1);
        }
    }

    private static XMLInputFactory factory() {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTES_PER_ELEMENT, FileLimits.COLUMNS);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, 2 * FileLimits.ROW_SIZE);
        // Parsed lazily, text would fail in a getter, with an unchecked exception.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        return factory;
    }

    /** Moves to the next start, end, or piece of text, and returns which; at the end, {@code END_DOCUMENT}. */
    public int next() {
        try {
            while (xml.hasNext()) {
                int event = xml.next();
                switch (event) {
                    case XMLStreamConstants.START_ELEMENT -> {
                        if (++depth > FileLimits.NESTING) {
                            throw content.overLimit("line " + line() + " is nested deeper than the limit of "
                                    + FileLimits.NESTING + " levels.");
                        }
                        return event;
                    }
                    case XMLStreamConstants.END_ELEMENT -> {
                        depth--;
                        return event;
                    }
                    case XMLStreamConstants.CHARACTERS, XMLStreamConstants.CDATA, XMLStreamConstants.SPACE -> {
                        return XMLStreamConstants.CHARACTERS;
                    }
                    default -> {}
                }
            }
            return XMLStreamConstants.END_DOCUMENT;
        } catch (XMLStreamException e) {
            throw explain(e, line());
        }
    }

    private ChestnutException explain(Exception failure, long line) {
        if (!(Throwables.getRootCause(failure) instanceof XMLStreamException malformed)) {
            return content.unreadable(failure, line);
        }
        String reason = ReadMessages.firstLine(malformed.getMessage());
        if (reason.startsWith("Attribute limit")) {
            return content.overLimit(
                    "line " + line + " brings it past the limit of " + FileLimits.COLUMNS + " columns.");
        }
        long at =
                malformed.getLocation() == null ? line : malformed.getLocation().getLineNumber();
        return content.invalid("line " + at
                + (reason.startsWith("Undeclared general entity")
                        ? " uses an entity that XML does not predefine, and DTDs are never read. Write out its text."
                        : " is not valid XML: " + reason + (reason.endsWith(".") ? "" : ".")));
    }

    /** The element's name, with its prefix. */
    String name() {
        return prefixed(xml.getPrefix(), xml.getLocalName());
    }

    public String localName() {
        return xml.getLocalName();
    }

    /** The element's first attribute with this name, whatever its prefix. */
    public @Nullable String attribute(String localName) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(localName)) {
                return xml.getAttributeValue(i);
            }
        }
        return null;
    }

    /** From an element's start or a child's end, moves to its next child, or else to its end. Says if there was one. */
    public boolean nextChild() {
        int event = next();
        while (event == XMLStreamConstants.CHARACTERS) {
            event = next();
        }
        return event == XMLStreamConstants.START_ELEMENT;
    }

    /** Moves from an element's start to its end. */
    public void skipElement() {
        for (int own = depth; depth >= own; ) {
            next();
        }
    }

    /** Moves from an element's start to its end, and returns all the text within it. */
    public String elementText() {
        StringBuilder text = new StringBuilder();
        for (int own = depth; depth >= own; ) {
            text.append(next() == XMLStreamConstants.CHARACTERS ? text() : "");
        }
        return text.toString();
    }

    private static String prefixed(@Nullable String prefix, String name) {
        return prefix == null || prefix.isEmpty() ? name : prefix + ":" + name;
    }

    /** The element's attributes, apart from those that speak to validators. */
    Map<String, String> attributes() {
        if (xml.getAttributeCount() == 0) {
            return Map.of();
        }
        Map<String, String> attributes = new LinkedHashMap<>();
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (!SCHEMA_INSTANCE.equals(xml.getAttributeNamespace(i))) {
                attributes.put(
                        prefixed(xml.getAttributePrefix(i), xml.getAttributeLocalName(i)), xml.getAttributeValue(i));
            }
        }
        return attributes;
    }

    public String text() {
        return xml.getText();
    }

    long line() {
        return xml.getLocation().getLineNumber();
    }

    @Override
    public void close() {
        content.release(input);
    }
}
