package dev.chestnut.cli.command;

import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Text;
import java.io.IOException;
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

    /** Returns how many rows went. */
    abstract long delete();

    /** What goes, given its size, such as "3 rows". */
    abstract String describe(String rows);

    String afterword() {
        return "";
    }

    @Override
    public final int run() throws IOException {
        confirmation.require(session.terminal(), () -> describe(Text.count(count(), "row")));
        long deleted = delete();
        session.printer()
                .outcome(
                        "Deleted " + describe(Text.count(deleted, "row")) + "." + afterword(),
                        new Entries().put("deleted", deleted));
        return ExitCode.OK;
    }
}
