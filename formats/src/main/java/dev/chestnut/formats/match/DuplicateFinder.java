package dev.chestnut.formats.match;

import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesResult;
import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.link.Duplicates;
import dev.chestnut.core.link.Linker;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Table;
import dev.chestnut.formats.RowWriter;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Gives a table's duplicates as a list or as a file. */
public final class DuplicateFinder {
    private DuplicateFinder() {}

    public static DuplicatesResult list(
            Linker linker, Snapshot snapshot, Table table, DuplicatesRequest request, Progress progress) {
        Duplicates duplicates = linker.duplicates(snapshot, table, request, progress);
        List<DuplicateGroup> groups = new ArrayList<>();
        forEachGroup(duplicates, progress, group -> {
            group.rows().forEach(row -> MemoryBudget.current().reserve(Footprint.of(row)));
            groups.add(duplicates.present(group));
        });
        return new DuplicatesResult(groups, duplicates.summary(), duplicates.doubts());
    }

    /** Leaves {@code out} open. */
    public static DuplicatesSummary write(
            Linker linker,
            Snapshot snapshot,
            Table table,
            DuplicatesFileRequest request,
            OutputStream out,
            Progress progress) {
        RowWriter.requireWritten(request.output());
        Duplicates duplicates = linker.duplicates(snapshot, table, request.duplicates(), progress);
        DuplicatesSummary summary = duplicates.summary();
        Sheet sheet = new DuplicatesSheet(duplicates, request, progress);
        if (JsonLines.writes(request.output()) && !request.everyRow()) {
            JsonLines lines = new JsonLines(request.output(), out);
            forEachGroup(duplicates, progress, group -> lines.write(JsonResults.of(duplicates.present(group))));
            lines.finish();
        } else if (request.output() == FileFormat.XLSX) {
            sheet.writeWorkbook(
                    List.of(Verdict.MATCHED, Verdict.AMBIGUOUS), SummarySheet.of(table.name(), summary), out);
        } else {
            sheet.write(request.output(), request.raw(), out);
        }
        return summary;
    }

    private static void forEachGroup(Duplicates duplicates, Progress progress, Consumer<Duplicates.Group> action) {
        Counter counter = new Counter(progress, Progress.Step.WRITING, -1);
        duplicates.groups().forEach(group -> {
            action.accept(group);
            group.rows().forEach(row -> counter.count());
        });
    }
}
