package dev.chestnut.cli.command;

import java.io.IOException;
import java.util.List;

/** One command. Its annotations give its name, its options, and its help: a sentence, and an example as the footer. */
public interface Subcommand {
    /** Returns the exit code. */
    int run() throws IOException;

    /** The commands under this one, such as {@code list} under {@code schema}. */
    default List<Subcommand> children() {
        return List.of();
    }
}
