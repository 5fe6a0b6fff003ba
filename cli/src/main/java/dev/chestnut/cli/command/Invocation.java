package dev.chestnut.cli.command;

import dev.chestnut.cli.output.Terminal;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/**
 * What a run takes from its process, so that tests can run commands side by side in one.
 *
 * @param program how the user called the program, for commands that they are told to type
 * @param workingFolder what relative paths start from
 * @param onStop takes what to run, instead of ending the process, when it is asked to stop
 */
public record Invocation(
        String program,
        Terminal terminal,
        Map<String, String> environment,
        Path workingFolder,
        Consumer<Runnable> onStop) {}
