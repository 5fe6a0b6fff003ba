package dev.chestnut.cli.command;

import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.runtime.Backups;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy the data folder as it is at one moment, even while a server is writing to it.",
        footer = "chestnut backup backups/monday")
final class BackupCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "DIR", description = "A folder that holds no backup yet.")
    private String folder = "";

    BackupCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Printer printer = session.printer();
        Terminal terminal = session.terminal();
        Path backup = session.files().folder(folder);
        print(
                printer,
                "Saved %s to %s.",
                Backups.save(session.dataFolder(), backup, terminal::note, terminal.progress()),
                backup);
        return ExitCode.OK;
    }

    static void print(Printer printer, String sentence, Backups.Summary summary, Path target) {
        printer.outcome(
                sentence.formatted(
                        Text.count(summary.rows(), "row") + " in " + Text.count(summary.tables(), "table"), target),
                new Entries()
                        .put("tables", summary.tables())
                        .put("rows", summary.rows())
                        .put("folder", target.toString()));
    }
}
