package dev.chestnut.formats.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a label that is merged down a column to each row that it spans. An amount stays in its first row, since it
 * would otherwise be summed once for each.
 */
final class MergedCells implements Grid {
    private final Content content;
    private final Expansion expansion;
    private final Grid grid;
    private final List<Merge> merges;
    private final Map<Integer, Label> labelsByColumn = new HashMap<>();
    private final List<String> warnings = new ArrayList<>();
    private int nextMerge;

    private record Label(String text, CellKind kind, int lastLine) {}

    /** Over merges in the order of their first lines and columns. */
    MergedCells(Content content, Grid grid, List<Merge> merges) {
        this.content = content;
        this.expansion = new Expansion(content);
        this.grid = grid;
        this.merges = merges;
    }

    @Override
    public @Nullable RawRow next() {
        RawRow row = grid.next();
        if (row == null) {
            return null;
        }
        labelsByColumn.values().removeIf(label -> label.lastLine() < row.line());
        RawRow filled = labelsByColumn.isEmpty() ? row : fill(row);
        for (; nextMerge < merges.size() && merges.get(nextMerge).firstLine() <= row.line(); nextMerge++) {
            Merge merge = merges.get(nextMerge);
            if (merge.isTall() && merge.firstLine() == row.line()) {
                begin(merge, row);
            }
        }
        return filled;
    }

    private void begin(Merge merge, RawRow row) {
        int column = merge.firstColumn();
        String text = row.cell(column);
        if (text == null) {
            return;
        }
        if (row.kind(column) != CellKind.NUMBER || namesGroup(row, column, text)) {
            labelsByColumn.put(column, new Label(text, row.kind(column), merge.lastLine()));
        } else if (warnings.isEmpty()) {
            warnings.add("the number " + text + " is merged over lines " + merge.firstLine() + " to " + merge.lastLine()
                    + ". Such amounts are read in their first row only, so that sums count them once.");
        }
    }

    /** A year or an order's number is whole. It starts its row or, if it is a year, follows another merged label. */
    private boolean namesGroup(RawRow row, int column, String number) {
        int before = column - 1;
        while (before >= 0 && row.cell(before) == null) {
            before--;
        }
        return !number.contains(".")
                && (before < 0 || (number.matches("(19|20)\\d\\d") && labelsByColumn.containsKey(before)));
    }

    private RawRow fill(RawRow row) {
        int width = Math.max(row.cells().length, Collections.max(labelsByColumn.keySet()) + 1);
        long inherited = labelsByColumn.values().stream()
                .mapToLong(label -> label.text().length())
                .sum();
        content.checkRowSize(inherited + row.characters(), row.line());
        expansion.addRow(width, inherited);
        @Nullable String[] meant = row.meant() == null ? new String[width] : Arrays.copyOf(row.meant(), width);
        @Nullable CellKind[] kinds = row.kinds() == null ? new CellKind[width] : Arrays.copyOf(row.kinds(), width);
        labelsByColumn.forEach((column, label) -> {
            if (row.cell(column) == null) {
                meant[column] = label.text();
                kinds[column] = label.kind();
            }
        });
        return new RawRow(row.line(), Arrays.copyOf(row.cells(), width), kinds, meant, row.fault());
    }

    @Override
    public List<Merge> merges() {
        return merges;
    }

    @Override
    public boolean countsCells() {
        return grid.countsCells();
    }

    @Override
    public List<String> warnings() {
        return Stream.concat(grid.warnings().stream(), warnings.stream()).toList();
    }

    @Override
    public void close() {
        grid.close();
    }
}
