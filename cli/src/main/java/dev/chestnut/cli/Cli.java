package dev.chestnut.cli;

import com.google.common.base.Throwables;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.command.Session;
import dev.chestnut.cli.command.Subcommand;
import dev.chestnut.cli.command.UsageException;
import dev.chestnut.cli.output.Terminal;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.ParameterException;

/** Runs one command line. Whatever goes wrong ends as a message and an exit code, never as a stack trace. */
final class Cli {
    private final Invocation invocation;
    private final Terminal terminal;

    Cli(Invocation invocation) {
        this.invocation = invocation;
        this.terminal = invocation.terminal();
    }

    int run(String... args) {
        int code;
        try {
            code = dispatch(List.of(args));
        } catch (ParameterException e) {
            terminal.error(UsageMistakes.explain(e));
            code = ExitCode.USAGE;
        } catch (UsageException e) {
            terminal.error(String.valueOf(e.getMessage()));
            code = ExitCode.USAGE;
        } catch (IOException | RuntimeException | VirtualMachineError | LinkageError e) {
            // Whatever was thrown after the output failed comes from that, which is reported below.
            if (terminal.outputFailure().isEmpty()) {
                report(e);
            }
            code = ExitCode.SOFTWARE;
        }
        terminal.flush();
        Optional<IOException> unwritten = terminal.outputFailure();
        return unwritten.isPresent() ? reportUnwritten(unwritten.get()) : code;
    }

    private int dispatch(List<String> args) throws IOException {
        Session session = new Session(invocation);
        CommandLine chosen = new Parser(session).parse(args);
        if (chosen.getParent() == null && chosen.isVersionHelpRequested()) {
            terminal.println("chestnut "
                    + Optional.ofNullable(Cli.class.getPackage().getImplementationVersion())
                            .orElse("unpackaged"));
            return ExitCode.OK;
        }
        if (Parser.asksForHelp(chosen)) {
            terminal.println(HelpPage.of(chosen, terminal.width()));
            return ExitCode.OK;
        }
        if (chosen.getCommand() instanceof Subcommand command) {
            session.settings().check();
            return command.run();
        }
        terminal.note(HelpPage.of(chosen, terminal.width()));
        return ExitCode.USAGE;
    }

    void report(Throwable failure) {
        terminal.error(describe(failure));
        if (invocation.environment().containsKey("CHESTNUT_DEBUG")) {
            terminal.note(Throwables.getStackTraceAsString(failure).replace("\t", "    "));
        }
    }

    private static String describe(Throwable failure) {
        if (Throwables.getCausalChain(failure).stream().anyMatch(OutOfMemoryError.class::isInstance)) {
            return "Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx4g.";
        }
        return switch (failure) {
            case ChestnutException known -> String.valueOf(known.getMessage());
            case UncheckedIOException wrapped -> describe(Throwables.getRootCause(wrapped));
            case IOException io -> "Cannot read or write a file: " + io.getMessage();
            default ->
                "Chestnut failed unexpectedly (" + failure + "). CHESTNUT_DEBUG=1 shows details for a bug report.";
        };
    }

    /** A reader that has seen enough, such as {@code head}, is no failure. A full disk is. */
    private int reportUnwritten(IOException failure) {
        if ("Broken pipe".equals(failure.getMessage())) {
            return ExitCode.OK;
        }
        terminal.error("Cannot write the results: " + failure.getMessage() + ".");
        return ExitCode.SOFTWARE;
    }
}
