package dev.chestnut.cli.command;

import static dev.chestnut.api.Option.YES;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.util.function.Supplier;
import picocli.CommandLine.Option;

/** The consent that deleting or discarding stored values needs. It is asked for before the store is locked, so a prompt holds up no writer. */
final class Confirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Delete or discard without asking. Needed when there is no terminal to ask on.")
    private boolean yes;

    /** A change that stops to say what it would discard, unless it is given a yes. */
    @FunctionalInterface
    interface Change<T> {
        T make(Chestnut chestnut, boolean yes);
    }

    boolean isGiven() {
        return yes;
    }

    /** Makes a change, and asks if it stops for a yes. An answer counts only while the change would lose the same. */
    <T> T make(Session session, Change<T> change) throws IOException {
        Terminal terminal = session.terminal();
        String agreed = null;
        while (true) {
            String losses;
            try (Chestnut chestnut = session.connector().writer()) {
                try {
                    return change.make(chestnut, yes);
                } catch (ChestnutException stop) {
                    if (!terminal.canAsk() || stop.options().stream().noneMatch(named -> named.option() == YES)) {
                        throw stop;
                    }
                    losses = String.valueOf(stop.getMessage());
                }
                if (losses.equals(agreed)) {
                    return change.make(chestnut, true);
                }
            }
            terminal.note(losses);
            if (!terminal.ask("Go ahead?")) {
                throw new ChestnutException(ErrorCode.INVALID_REQUEST, "Not confirmed, so nothing was changed.");
            }
            agreed = losses;
        }
    }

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
