package dev.chestnut.spreadsheets;

import dev.chestnut.formats.read.Content;
import java.io.FilterReader;
import java.io.IOException;
import java.io.Reader;
import java.util.Iterator;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.LeafNode;
import org.jsoup.nodes.Node;
import org.jsoup.parser.Parser;
import org.jsoup.parser.StreamParser;
import org.jspecify.annotations.Nullable;

/**
 * Parses a page, and refuses it once its tree takes a quarter of the memory. The rows of a long table are removed as
 * they are read, but everything else stays in the tree, at many times its size in the file.
 */
final class PageTree extends FilterReader {
    private static final int CHARACTERS_PER_WEIGHING = 1 << 18;
    private static final int BYTES_PER_NODE = 100;
    private static final int BYTES_PER_ATTRIBUTE = 100;

    private final Content content;
    private @Nullable Node root;
    private int unweighed;

    private PageTree(Content content, Reader page) {
        super(page);
        this.content = content;
    }

    /** The page's elements, each once it is closed. */
    static Iterator<Element> closedElements(Content content, Reader page) {
        PageTree tree = new PageTree(content, page);
        StreamParser parser = new StreamParser(Parser.htmlParser()).parse(tree, "");
        tree.root = parser.document();
        return parser.iterator();
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (root != null && unweighed >= CHARACTERS_PER_WEIGHING) {
            unweighed = 0;
            if (root.nodeStream().mapToLong(PageTree::bytes).sum()
                    > Runtime.getRuntime().maxMemory() / 4) {
                throw content.overLimit("its markup takes more than a quarter of Java's memory."
                        + " Save the table as CSV, or give Java more with -Xmx.");
            }
        }
        int count = in.read(into, offset, length);
        unweighed += Math.max(0, count);
        return count;
    }

    private static long bytes(Node node) {
        if (node instanceof LeafNode leaf) {
            return BYTES_PER_NODE + 2L * leaf.nodeValue().length();
        }
        long bytes = BYTES_PER_NODE + 2L * node.nodeName().length();
        // Asking for the attributes of an element that has none would make it a list of them.
        if (node.attributesSize() > 0) {
            for (Attribute attribute : node.attributes()) {
                bytes += BYTES_PER_ATTRIBUTE
                        + 2L
                                * (attribute.getKey().length()
                                        + attribute.getValue().length());
            }
        }
        return bytes;
    }
}
