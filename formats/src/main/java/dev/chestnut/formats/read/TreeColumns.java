package dev.chestnut.formats.read;

import dev.chestnut.core.schema.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The columns of a format whose rows are trees: one for each path, in the order in which they are first seen. */
final class TreeColumns {
    private final Content content;
    private final List<String> headings = new ArrayList<>();
    private final List<Branch> branches = new ArrayList<>();
    private final Branch root = new Branch("");
    private @Nullable String[] cells = new String[0];
    private @Nullable CellKind[] kinds = new CellKind[0];
    private @Nullable String fault;
    private long line;
    private long rowNumber;
    private int paths;

    /** A path from the row to one of its values, or to a group of them. */
    static final class Branch {
        private final String heading;
        private final Map<String, Branch> children = new HashMap<>();
        private int column = -1;
        private long lastRow;

        private Branch(String heading) {
            this.heading = heading;
        }
    }

    TreeColumns(Content content) {
        this.content = content;
    }

    /** Starts a row, and returns its root. */
    Branch startRow(long startLine) {
        line = startLine;
        rowNumber++;
        fault = null;
        cells = new String[headings.size()];
        kinds = new CellKind[headings.size()];
        return root;
    }

    /** The child that a key names. Its heading shows {@code name}. */
    Branch child(Branch parent, String key, String name) {
        Branch child = parent.children.get(key);
        if (child == null) {
            content.checkColumns(++paths / 2, line);
            child = new Branch(Values.nfc(parent.heading.isEmpty() ? name : parent.heading + "." + name));
            content.checkHeading(child.heading, line);
            parent.children.put(key, child);
        }
        return child;
    }

    void put(Branch branch, @Nullable String cell, CellKind kind) {
        if (branch.column < 0) {
            content.checkColumns(headings.size() + 1, line);
            branch.column = headings.size();
            headings.add(branch.heading);
            branches.add(branch);
            cells = Arrays.copyOf(cells, headings.size());
            kinds = Arrays.copyOf(kinds, headings.size());
        }
        if (branch.lastRow == rowNumber) {
            fault = "it has the key " + ReadMessages.quote(branch.heading) + " twice";
        }
        branch.lastRow = rowNumber;
        cells[branch.column] = cell;
        kinds[branch.column] = kind;
    }

    RawRow finishRow() {
        return new RawRow(line, cells, kinds, fault);
    }

    List<String> headings() {
        return headings;
    }

    /** Whether a path holds a group in some rows, so that a null in others says only that the group is absent. */
    boolean isGroup(int column) {
        return !branches.get(column).children.isEmpty();
    }
}
