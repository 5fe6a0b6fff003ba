package dev.chestnut.cli.command;

import dev.chestnut.api.CheckReport;
import dev.chestnut.api.CheckReport.CheckedTable;
import dev.chestnut.api.Progress;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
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
        printer.rows(
                List.of("collection", "schema", "rows", "state", "faults"),
                report.tables().stream()
                        .map(table -> row(table, printer.format()))
                        .toList());
        if (report.tables().isEmpty()) {
            session.terminal().note(session.nothingLoaded());
        }
        if (report.tables().stream().anyMatch(table -> table.vectorsOwed() > 0)) {
            session.terminal()
                    .note("Some vectors are still owed, so they were not checked. \"chestnut embed\" makes them.");
        }
        if (!repair && !report.clean()) {
            session.terminal()
                    .error("Some indexes do not agree with the rows. Rebuild them with \"chestnut check --repair\".");
            return ExitCode.SOFTWARE;
        }
        return ExitCode.OK;
    }

    private Map<String, @Nullable Object> row(CheckedTable table, Format format) {
        String ifFaulty = repair ? "repaired" : "faulty";
        return new Entries()
                .put("collection", table.collection())
                .put("schema", table.schema())
                .put("rows", table.rows())
                .put("state", table.faults().isEmpty() ? "clean" : ifFaulty)
                .put(
                        "faults",
                        format == Format.JSON || format == Format.JSONL
                                ? table.faults()
                                : String.join(" ", table.faults()))
                .toMap();
    }
}
