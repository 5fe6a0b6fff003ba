package dev.chestnut.cli.command;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.runtime.Backups;
import dev.chestnut.server.RunningServer;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill the data folder from a backup. If it holds data, ask before replacing it.",
        footer = "chestnut restore backups/monday")
final class RestoreCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "DIR", description = "The backup.")
    private String folder = "";

    @Mixin
    private Confirmation confirmation = new Confirmation();

    RestoreCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        Terminal terminal = session.terminal();
        Path backup = session.files().folder(folder);
        Path data = session.dataFolder();
        RunningServer.find(data).ifPresent(server -> {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "The server at %s holds %s. Stop it first, or name another folder with --data."
                            .formatted(server.url(), data));
        });
        Backups.Summary summary;
        try {
            summary = Backups.restore(backup, data, terminal::note, terminal.progress());
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.CONFLICT) {
                throw e;
            }
            confirmation.require(terminal, () -> "all that " + data + " holds now");
            summary = Backups.restoreOver(backup, data, terminal::note, terminal.progress());
        }
        BackupCommand.print(printer, "Restored %s to %s.", summary, data);
        return ExitCode.OK;
    }
}
