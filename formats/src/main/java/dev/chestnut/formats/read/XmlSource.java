package dev.chestnut.formats.read;

import com.google.common.base.CharMatcher;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Suggestions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An XML file. Its rows are the elements at one path. */
final class XmlSource implements RowSource {
    private final Content content;
    private final XmlOutline top;
    private final XmlOutline rows;
    private final List<String> warnings = new ArrayList<>();

    XmlSource(Content content, @Nullable String path) {
        this.content = content;
        this.top = XmlOutline.of(content);
        this.rows = path == null ? guess() : select(path);
    }

    /** The shallowest element that repeats, and has attributes or children. */
    private XmlOutline guess() {
        XmlOutline root = top.children().iterator().next();
        List<XmlOutline> repeated = root.descendants().stream()
                .filter(element -> element.repeats() && element.hasParts())
                .toList();
        List<XmlOutline> shallowest = repeated.stream()
                .filter(element -> element.depth() == repeated.getFirst().depth())
                .toList();
        if (shallowest.size() > 1) {
            throw content.invalid("it has several kinds of repeated element. Choose the rows with " + Option.PATH + ": "
                    + ReadMessages.quoteSome(
                            shallowest.stream().map(XmlOutline::path).toList()) + ".");
        }
        XmlOutline chosen = shallowest.isEmpty() ? loneRow(root) : shallowest.getFirst();
        if (chosen.depth() != 2 || root.children().size() > 1) {
            warnings.add("the rows are the elements " + chosen.path() + ". " + Option.PATH + " names others.");
        }
        return chosen;
    }

    /** Where nothing with parts repeats: the element inside all the wrappers. */
    private static XmlOutline loneRow(XmlOutline root) {
        XmlOutline at = root;
        while (at.children().size() == 1) {
            XmlOutline only = at.children().iterator().next();
            if (!only.hasParts() && !(only.repeats() && at.depth() == 1)) {
                break;
            }
            at = only;
        }
        return at;
    }

    private XmlOutline select(String path) {
        List<XmlOutline> all = top.descendants();
        String ending = "/" + CharMatcher.is('/').trimFrom(path);
        List<XmlOutline> found = all.stream()
                .filter(element ->
                        element.path().endsWith(ending) || element.path().endsWith(ending.replace('.', '/')))
                .toList();
        List<String> paths =
                (found.isEmpty() ? all : found).stream().map(XmlOutline::path).toList();
        if (found.isEmpty()) {
            throw content.invalid(
                    "it has no element at " + Option.PATH.with(path) + ". " + Suggestions.offer(path, paths));
        }
        if (found.size() > 1 && !paths.getFirst().equals(path)) {
            throw content.invalid(Option.PATH.with(path) + " fits several elements. Choose one: "
                    + ReadMessages.quoteSome(paths) + ".");
        }
        return found.getFirst();
    }

    @Override
    public FileRows open() {
        return new XmlRows(content, top, rows, warnings);
    }
}
