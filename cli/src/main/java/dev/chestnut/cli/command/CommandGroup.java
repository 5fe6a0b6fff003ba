package dev.chestnut.cli.command;

import java.util.stream.Collectors;
import picocli.CommandLine.Command;

/** A command that only gathers others, such as {@code schema}. */
interface CommandGroup extends Subcommand {
    @Override
    default int run() {
        throw new UsageException("\"%s\" needs a command after it. Choose from: %s."
                .formatted(
                        nameOf(this),
                        children().stream().map(CommandGroup::nameOf).collect(Collectors.joining(", "))));
    }

    private static String nameOf(Subcommand command) {
        return command.getClass().getAnnotation(Command.class).name();
    }
}
