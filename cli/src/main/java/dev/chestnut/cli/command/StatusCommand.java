package dev.chestnut.cli.command;

import dev.chestnut.api.Status;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.StatusReport;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "status",
        description = "Show every table with its size, its model and its pending work.",
        footer = "chestnut status --format json")
final class StatusCommand implements Subcommand {
    private final Session session;

    StatusCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Printer printer = session.printer();
        Status status =
                session.look(chestnut -> chestnut.status(session.settings().tenant()));
        StatusReport.print(status, printer);
        if (status.tables().isEmpty()) {
            session.terminal().note(session.nothingLoaded());
        }
        return ExitCode.OK;
    }
}
