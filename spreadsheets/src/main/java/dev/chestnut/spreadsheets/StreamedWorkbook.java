package dev.chestnut.spreadsheets;

import dev.chestnut.formats.read.Content;
import dev.chestnut.formats.read.Expansion;
import dev.chestnut.formats.read.Grid;
import dev.chestnut.formats.read.Merge;
import dev.chestnut.formats.read.RawRow;
import dev.chestnut.formats.read.Workbook;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A workbook that is read from its start for each pass. A first pass finds its sheets and their merged cells. */
final class StreamedWorkbook implements Workbook {
    private final Supplier<SheetRows> passes;
    private final List<SheetRows.Sheet> sheets;
    private final Map<Integer, List<Merge>> merges = new HashMap<>();
    private final Map<Integer, Size> sizes = new TreeMap<>();
    private List<Integer> filled;

    private record Size(long rows, long cells) {
        Size plus(Size other) {
            return new Size(rows + other.rows, cells + other.cells);
        }
    }

    StreamedWorkbook(Content content, Function<Expansion, SheetRows> reader) {
        this.passes = () -> reader.apply(new Expansion(content));
        Expansion expansion = new Expansion(content);
        long merged = 0;
        try (SheetRows rows = reader.apply(expansion)) {
            for (SheetRows.Row row; (row = rows.next()) != null; ) {
                long own = row.cells().characters();
                expansion.addRow(row.cells().cells().length, own);
                content.checkMerges(merged += row.merges().size());
                merges.computeIfAbsent(row.sheet(), sheet -> new ArrayList<>()).addAll(row.merges());
                if (own > 0) {
                    sizes.merge(row.sheet(), new Size(1, row.cells().filled()), Size::plus);
                }
            }
            this.sheets = List.copyOf(rows.sheets());
        }
        this.filled = sizes.keySet().stream()
                .filter(sheet -> sheets.get(sheet).visible())
                .toList();
    }

    /** For a page, where small tables hold the layout and the account's details. Empty if none has a header and a row. */
    Optional<Workbook> largestFirst() {
        filled = filled.stream()
                .filter(sheet -> size(sheet).rows() > 1)
                .sorted(Comparator.comparingLong(sheet -> -size(sheet).cells()))
                .toList();
        return filled.isEmpty() ? Optional.empty() : Optional.of(this);
    }

    private Size size(int sheet) {
        return sizes.getOrDefault(sheet, new Size(0, 0));
    }

    @Override
    public List<String> sheets() {
        return sheets.stream().map(SheetRows.Sheet::name).toList();
    }

    @Override
    public List<Integer> filled() {
        return filled;
    }

    @Override
    public List<Merge> merges(int sheet) {
        return merges.getOrDefault(sheet, List.of());
    }

    @Override
    public Grid open(int sheet) {
        SheetRows rows = passes.get();
        return new Grid() {
            @Override
            public @Nullable RawRow next() {
                SheetRows.Row row = rows.next();
                while (row != null && row.sheet() != sheet) {
                    row = rows.next();
                }
                return row == null ? null : row.cells();
            }

            @Override
            public void close() {
                rows.close();
            }
        };
    }
}
