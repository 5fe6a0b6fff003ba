package dev.chestnut.cli;

import dev.chestnut.cli.command.Commands;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.AutoComplete;

/** Writes the completion script for Bash and Zsh. The archive's build runs it. */
final class Completion {
    private Completion() {}

    /** Takes the file to write. */
    public static void main(String[] args) throws IOException {
        String script = AutoComplete.bash("chestnut", Parser.detached().chestnut(Commands.NAMES));
        // Where the script has nothing to offer, as after "load" or "--output", the shell should offer files.
        Files.writeString(Path.of(args[0]), script.replace("compopt +o default", "compopt -o default"));
    }
}
