package dev.chestnut.cli.command;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The consent that deleting needs. It is asked for before the store is locked, so a prompt holds up no writer. */
final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Delete without asking. Needed when there is no terminal to ask on.")
    private boolean yes;

    /** Returns only if the user agrees to delete what the supplier describes. */
    void require(Terminal terminal, Supplier<String> what) throws IOException {
        if (yes) {
            return;
        }
        if (!terminal.canAsk()) {
            throw new UsageException("This would delete " + what.get() + ". Add --yes to go ahead.");
        }
        if (!terminal.ask("Delete " + what.get() + "?")) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Not confirmed, so nothing was deleted.");
        }
    }
}
