package dev.chestnut.cli.report;

import dev.chestnut.api.RejectedRows;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Status;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Flags;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The tables of a tenant, with the pending work of each. */
public final class StatusReport {
    private static final List<String> COLUMNS = List.of(
            "collection",
            "schema",
            "rows",
            "values",
            "model",
            "next_model",
            "spellings_owed",
            "vectors_owed",
            "backfill");

    private static final int REASONS_SHOWN = 3;

    private StatusReport() {}

    public static void print(Status status, Printer printer) {
        List<TableStatus> tables = status.tables();
        List<Map<String, @Nullable Object>> facts =
                tables.stream().map(StatusReport::facts).toList();
        switch (printer.format()) {
            case TABLE -> describe(tables, printer);
            case JSON ->
                printer.json(new Entries()
                        .put(
                                "tables",
                                tables.stream()
                                        .map(StatusReport::factsAndProblems)
                                        .toList())
                        .put("rejected", status.rejected())
                        .toMap());
            case JSONL, CSV -> printer.rows(COLUMNS, facts);
        }
        if (printer.format() != Format.JSON) {
            Consumer<String> lines =
                    printer.format() == Format.TABLE ? printer.terminal()::say : printer.terminal()::note;
            for (TableStatus table : tables) {
                Flags.spell(table.problems())
                        .forEach(problem -> lines.accept(
                                "\"%s\" in \"%s\": %s".formatted(table.schema(), table.collection(), problem)));
            }
            status.rejected().forEach(rejected -> describe(rejected, lines));
        }
    }

    private static void describe(RejectedRows rejected, Consumer<String> lines) {
        lines.accept("Imports into \"%s\" in \"%s\" rejected %s. --format json shows the latest in full."
                .formatted(rejected.schema(), rejected.collection(), Text.count(rejected.count(), "row")));
        rejected.latest().stream()
                .map(Rejections.Entry::reason)
                .distinct()
                .limit(REASONS_SHOWN)
                .forEach(reason -> lines.accept("  " + reason));
    }

    private static void describe(List<TableStatus> tables, Printer printer) {
        printer.rows(
                List.of("collection", "schema", "rows", "values", "model", "state"),
                tables.stream()
                        .map(table -> new Entries()
                                .putAll(facts(table))
                                .put("model", table.model() == null ? "none" : table.model())
                                .put("state", pending(table).isEmpty() ? "ready" : "behind")
                                .toMap())
                        .toList());
        List<TableStatus> behind =
                tables.stream().filter(table -> !pending(table).isEmpty()).toList();
        if (behind.isEmpty()) {
            return;
        }
        Terminal terminal = printer.terminal();
        terminal.println("");
        behind.forEach(table -> terminal.say("\"%s\" in \"%s\": %s."
                .formatted(table.schema(), table.collection(), String.join("; ", pending(table)))));
        terminal.say("A running server finishes this work by itself. So does:");
        behind.stream()
                .map(TableStatus::collection)
                .distinct()
                .forEach(collection -> terminal.say("  chestnut embed --collection " + Text.shellWord(collection)));
    }

    private static List<String> pending(TableStatus table) {
        List<String> pending = new ArrayList<>();
        TableStatus.Backfill backfill = table.backfill();
        if (backfill != null) {
            pending.add("%s, %s of %s done"
                    .formatted(
                            backfill.indexes().isEmpty()
                                    ? "gathering values"
                                    : "backfilling " + String.join(" and ", backfill.indexes()),
                            Text.number(backfill.rowsDone()),
                            Text.count(table.rows(), "row")));
        }
        if (table.spellingsOwed() > 0) {
            pending.add(Text.count(table.spellingsOwed(), "spelling") + " pending");
        }
        if (table.vectorsOwed() > 0) {
            pending.add(Text.count(table.vectorsOwed(), "vector") + " pending");
        }
        if (table.nextModel() != null) {
            pending.add("changing to the model " + table.nextModel());
        }
        return pending;
    }

    private static Map<String, @Nullable Object> factsAndProblems(TableStatus table) {
        return table.problems().isEmpty()
                ? facts(table)
                : new Entries()
                        .putAll(facts(table))
                        .put("problems", Flags.spell(table.problems()))
                        .toMap();
    }

    private static Map<String, @Nullable Object> facts(TableStatus table) {
        TableStatus.Backfill backfill = table.backfill();
        return new Entries()
                .put("collection", table.collection())
                .put("schema", table.schema())
                .put("rows", table.rows())
                .put("values", table.values())
                .put("model", table.model())
                .put("next_model", table.nextModel())
                .put("spellings_owed", table.spellingsOwed())
                .put("vectors_owed", table.vectorsOwed())
                .put(
                        "backfill",
                        backfill == null
                                ? null
                                : new Entries()
                                        .put("indexes", backfill.indexes())
                                        .put("rows_done", backfill.rowsDone())
                                        .toMap())
                .toMap();
    }
}
