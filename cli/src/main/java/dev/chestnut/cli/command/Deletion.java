package dev.chestnut.cli.command;

import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Text;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;

/** A command that deletes rows. It says how many would go and asks, and then says how many went. */
abstract class Deletion implements Subcommand {
    final Session session;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    Deletion(Session session) {
        this.session = session;
    }

    /** How many rows would go. It is called only if the user has to be asked. */
    abstract long count();

    /** Deletes nothing if more than {@code maxRows} would go, and returns how many went. */
    abstract long delete(long maxRows);

    /** What goes, given its size, such as "3 rows". */
    abstract String describe(String rows);

    String afterword() {
        return "";
    }

    @Override
    public final int run() throws IOException {
        // Others may write while the question is open, and the answer covers only the rows that it stated.
        AtomicLong stated = new AtomicLong(Long.MAX_VALUE);
        confirmation.require(session.terminal(), () -> {
            stated.set(count());
            return describe(Text.count(stated.get(), "row"));
        });
        long deleted = delete(stated.get());
        session.printer()
                .outcome(
                        "Deleted " + describe(Text.count(deleted, "row")) + "." + afterword(),
                        new Entries().put("deleted", deleted));
        return ExitCode.OK;
    }
}
