package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** One sheet of a workbook: the one that was asked for, or else the first visible one that isn't empty. */
public final class WorkbookSource implements RowSource {
    private final Content content;
    private final Workbook workbook;
    private final ReadOptions options;
    private final List<String> warnings = new ArrayList<>();
    private final int sheet;
    private final List<Merge> merges;

    public WorkbookSource(Content content, Workbook workbook, ReadOptions options) {
        this.content = content;
        this.workbook = workbook;
        this.options = options;
        if (workbook.sheets().isEmpty()) {
            throw content.invalid("it has no sheets, so there is nothing to load.");
        }
        String wanted = options.sheet();
        this.sheet = wanted == null ? usual() : select(wanted);
        this.merges = workbook.merges(sheet);
    }

    private int select(String wanted) {
        List<String> names = workbook.sheets().stream().map(Values::nfc).toList();
        return IntStream.range(0, names.size())
                .filter(i ->
                        names.get(i).strip().equalsIgnoreCase(Values.nfc(wanted).strip()))
                .boxed()
                .findFirst()
                .or(() -> IntStream.range(0, names.size())
                        .filter(i -> wanted.equals(Integer.toString(i + 1)))
                        .boxed()
                        .findFirst())
                .orElseThrow(() -> content.invalid(
                        "it has no sheet " + ReadMessages.quote(wanted) + ". " + Suggestions.offer(wanted, names)));
    }

    private int usual() {
        List<Integer> filled = workbook.filled();
        List<String> names = filled.stream().map(workbook.sheets()::get).toList();
        if (filled.size() > 1) {
            warnings.add("only the sheet " + ReadMessages.quote(names.getFirst()) + " is read. " + Option.SHEET
                    + " names another: " + ReadMessages.quoteSome(names.subList(1, names.size())) + ".");
        }
        return filled.isEmpty() ? 0 : filled.getFirst();
    }

    @Override
    public boolean hasHeader() {
        return true;
    }

    @Override
    public FileRows open() {
        return new GridReader(content, new MergedCells(content, workbook.open(sheet), merges), options, warnings);
    }
}
