package dev.chestnut.cli.command;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.CheckReport.CheckedTable;
import dev.chestnut.api.Progress;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Compare every index with its rows, and with --repair rebuild those that are wrong.",
        footer = "chestnut check --repair")
final class CheckCommand implements Subcommand {
    private final Session session;

    @Option(names = "--repair", description = "Rebuild damaged or missing indexes from the rows.")
    private boolean repair;

    CheckCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Printer printer = session.printer();
        String tenant = session.settings().tenant();
        Progress progress = session.terminal().progress();
        CheckReport report = session.change(
                chestnut -> repair ? chestnut.repair(tenant, progress) : chestnut.check(tenant, progress));
        boolean related =
                report.tables().stream().anyMatch(table -> !table.dangling().isEmpty());
        List<String> columns = new ArrayList<>(List.of("collection", "schema", "rows", "state", "faults"));
        if (related) {
            columns.add("dangling");
        }
        printer.rows(
                columns,
                report.tables().stream()
                        .map(table -> row(table, printer.format(), related))
                        .toList());
        report.tables().forEach(this::noteDangling);
        if (report.tables().isEmpty()) {
            session.terminal().note(session.nothingLoaded());
        }
        if (report.tables().stream().anyMatch(table -> table.vectorsOwed() > 0)) {
            session.terminal()
                    .note("Some vectors are still pending, so they were not checked. \"chestnut embed\" makes them.");
        }
        if (!repair && !report.clean()) {
            session.terminal()
                    .error("Some indexes do not agree with the rows. Rebuild them with \"chestnut check --repair\".");
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    private void noteDangling(CheckedTable table) {
        table.dangling().forEach((field, rows) -> {
            if (rows > 0) {
                session.terminal()
                        .note("\"%s\" of \"%s\" has %s, where the related row reads as null."
                                .formatted(field, table.schema(), Text.count(rows, "dangling reference")));
            }
        });
    }

    private Map<String, @Nullable Object> row(CheckedTable table, Format format, boolean related) {
        String ifFaulty = repair ? "repaired" : "faulty";
        Entries entries = new Entries()
                .put("collection", table.collection())
                .put("schema", table.schema())
                .put("rows", table.rows())
                .put("state", table.faults().isEmpty() ? "clean" : ifFaulty)
                .put(
                        "faults",
                        format == Format.JSON || format == Format.JSONL
                                ? table.faults()
                                : String.join(" ", table.faults()));
        if (related) {
            entries.put(
                    "dangling",
                    table.dangling().values().stream()
                            .mapToLong(Long::longValue)
                            .sum());
        }
        return entries.toMap();
    }
}
