package dev.chestnut.formats.read;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamConstants;
import org.jspecify.annotations.Nullable;

/** Which elements an XML file has at one path, and what they hold. */
final class XmlOutline {
    private static final int MOST_PATHS = 8 * FileLimits.COLUMNS;

    private final @Nullable XmlOutline parent;
    private final String name;
    private final Map<String, XmlOutline> children = new LinkedHashMap<>();
    private long count;
    private long lastParent = -1;
    private boolean repeats;
    private boolean hasAttributes;

    private XmlOutline(@Nullable XmlOutline parent, String name) {
        this.parent = parent;
        this.name = name;
    }

    /** Reads the whole file, and returns the outline above its root element. */
    static XmlOutline of(Content content) {
        XmlOutline top = new XmlOutline(null, "");
        XmlOutline at = top;
        int paths = 0;
        try (XmlCursor xml = new XmlCursor(content)) {
            for (int event; (event = xml.next()) != XMLStreamConstants.END_DOCUMENT; ) {
                if (event == XMLStreamConstants.START_ELEMENT) {
                    content.startRow();
                    XmlOutline above = at;
                    at = above.children.computeIfAbsent(xml.name(), name -> new XmlOutline(above, name));
                    if (at.count++ == 0 && ++paths > MOST_PATHS) {
                        throw content.overLimit("it has more than " + MOST_PATHS + " kinds of element.");
                    }
                    at.repeats |= at.lastParent == above.count;
                    at.lastParent = above.count;
                    at.hasAttributes |= !xml.attributes().isEmpty();
                } else if (event == XMLStreamConstants.END_ELEMENT) {
                    at = at.parent();
                }
            }
        }
        return top;
    }

    String name() {
        return name;
    }

    /** Such as {@code /shop/items/item}. */
    String path() {
        return parent == null ? "" : parent.path() + "/" + name;
    }

    XmlOutline parent() {
        return Objects.requireNonNull(parent);
    }

    XmlOutline child(String childName) {
        // A file that was rewritten since has others. That is noticed and reported when the pass ends.
        return children.computeIfAbsent(childName, added -> new XmlOutline(this, added));
    }

    Collection<XmlOutline> children() {
        return children.values();
    }

    /** Every path below this one, the shallowest first. */
    List<XmlOutline> descendants() {
        List<XmlOutline> all = new ArrayList<>(children());
        for (int i = 0; i < all.size(); i++) {
            all.addAll(all.get(i).children());
        }
        return all;
    }

    int depth() {
        return parent == null ? 0 : parent.depth() + 1;
    }

    long count() {
        return count;
    }

    /** Whether some element has two of these. */
    boolean repeats() {
        return repeats;
    }

    boolean hasParts() {
        return hasAttributes || !children.isEmpty();
    }
}
