package dev.chestnut.cli.report;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.RejectedRow;
import dev.chestnut.api.RowChanges;
import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Flags;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.output.TextTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The closing report of a load. */
public record LoadSummary(Scope scope, LoadOptions options, LoadReport report) {
    public void print(Printer printer) {
        Terminal terminal = printer.terminal();
        if (printer.format() == Format.TABLE) {
            describe(terminal);
        } else {
            printer.outcome("", facts());
        }
        report.warnings().forEach(terminal::warn);
        report.stops().forEach(reason -> terminal.warn("The load would stop. " + reason));
        if (report.rejected() > 0) {
            rejections(terminal);
        }
    }

    private void describe(Terminal terminal) {
        String table = "\"%s\" in collection \"%s\"".formatted(report.schema().name(), scope.collection());
        String rows = Text.count(report.stored(), "row");
        if (options.dryRun()) {
            terminal.say("Dry run, nothing stored: " + rows + " would go into " + table + ".");
        } else if (hasKnownRows() && report.replaced() == report.stored()) {
            terminal.say("Loaded " + rows + " into " + table + " again, which added none. --append adds copies.");
        } else {
            terminal.say("Loaded " + rows + " into " + table + ".");
        }
        terminal.println("");
        terminal.say("Rows:     %s read, %s, %s rejected"
                .formatted(Text.number(report.read()), accepted(), Text.number(report.rejected())));
        RowChanges changes = report.rowChanges();
        if (changes != null) {
            terminal.say("Would:    add %s, change %s, remove %s, and leave %s the same"
                    .formatted(
                            Text.count(changes.added(), "row"),
                            Text.number(changes.changed()),
                            Text.number(changes.removed()),
                            Text.number(changes.unchanged())));
        }
        if (options.replace() || report.rowsBefore() > 0) {
            terminal.say("Table:    %s before, %s after"
                    .formatted(Text.count(report.rowsBefore(), "row"), Text.number(report.rowsAfter())));
        }
        if (report.vectorsAdded() > 0 || report.vectorsOwed() > 0) {
            terminal.say("Vectors:  " + Text.number(report.vectorsAdded()) + " added"
                    + (report.vectorsOwed() == 0
                            ? ""
                            : ", " + Text.number(report.vectorsOwed())
                                    + " pending (\"chestnut embed\" finishes them)"));
        }
        terminal.println("");
        SchemaReport.describe(report.schema(), terminal);
        if (report.schema().indexes().stream().noneMatch(IndexDefinition::fuzzy)) {
            terminal.say("No field has a fuzzy index, so search will find nothing here. --match FIELD adds one.");
        }
        if (!report.changes().isEmpty()) {
            terminal.println("\nChanges:");
            Flags.spell(report.changes()).forEach(change -> terminal.say("  " + change));
        }
        if (!report.preview().isEmpty()) {
            terminal.println("\nFirst rows:");
            TextTable.of(report.preview()).printTo(terminal);
        }
    }

    /** Without a key, a row can only take the place of itself, when the same file comes a second time. */
    private boolean hasKnownRows() {
        return report.replaced() > 0 && report.schema().key().isEmpty();
    }

    private String accepted() {
        return hasKnownRows()
                ? "%s new, %s already there"
                        .formatted(Text.number(report.stored() - report.replaced()), Text.number(report.replaced()))
                : "%s %s, %s replaced"
                        .formatted(
                                Text.number(report.stored()),
                                options.dryRun() ? "to store" : "stored",
                                Text.number(report.replaced()));
    }

    private void rejections(Terminal terminal) {
        Path file = rejectsFile();
        terminal.warn(Text.count(report.rejected(), "row") + " rejected"
                + (file == null ? ":" : ", and written to " + file + " with the reasons:"));
        for (RejectedRow row : report.firstRejected()) {
            terminal.note("  line " + row.position() + ": " + row.reason());
        }
        if (report.rejected() > report.firstRejected().size()) {
            terminal.note("  and "
                    + Text.number(report.rejected() - report.firstRejected().size()) + " more");
        }
    }

    private @Nullable Path rejectsFile() {
        Path file = options.rejects();
        return report.rejected() > 0 && file != null && Files.exists(file) ? file : null;
    }

    private @Nullable Map<String, @Nullable Object> rowChanges() {
        RowChanges changes = report.rowChanges();
        return changes == null
                ? null
                : new Entries()
                        .put("added", changes.added())
                        .put("changed", changes.changed())
                        .put("unchanged", changes.unchanged())
                        .put("removed", changes.removed())
                        .toMap();
    }

    private Entries facts() {
        List<Map<String, @Nullable Object>> firstRejected = report.firstRejected().stream()
                .map(row -> new Entries()
                        .put("position", row.position())
                        .put("reason", Flags.spell(row.reason()))
                        .toMap())
                .toList();
        Path rejects = rejectsFile();
        return new Entries()
                .put("schema_name", report.schema().name())
                .put("collection", scope.collection())
                .put("dry_run", options.dryRun())
                .put("read", report.read())
                .put("stored", report.stored())
                .put("replaced", report.replaced())
                .put("rejected", report.rejected())
                .put("rows_before", report.rowsBefore())
                .put("rows_after", report.rowsAfter())
                .put("row_changes", rowChanges())
                .put("stops", Flags.spell(report.stops()))
                .put("vectors_added", report.vectorsAdded())
                .put("vectors_owed", report.vectorsOwed())
                .put("fields", SchemaReport.fieldsAsJson(report.schema()))
                .put("key", report.schema().key())
                .put("indexes", SchemaReport.indexesAsJson(report.schema()))
                .put("changes", Flags.spell(report.changes()))
                .put("warnings", Flags.spell(report.warnings()))
                .put("first_rejected", firstRejected)
                .put("rejects_file", rejects == null ? null : rejects.toString())
                .put("preview", report.preview());
    }
}
