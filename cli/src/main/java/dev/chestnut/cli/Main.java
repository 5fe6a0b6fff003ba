package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.output.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** Joins the command line to the process. The launcher tells it what Java can't find out, as system properties. */
public final class Main {
    private Main() {}

    public static void main(String[] args) {
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        System.setErr(err);
        // Only results belong on standard output, whatever a library prints.
        System.setOut(err);
        // Lucene reports on the JVM's features through java.util.logging.
        LogManager.getLogManager().reset();

        Terminal.Screen screen = new Terminal.Screen(
                Boolean.getBoolean("chestnut.keyboard"),
                Integer.getInteger("chestnut.stdout.width", 0),
                Integer.getInteger("chestnut.stderr.width", 0));
        Terminal terminal = new Terminal(System.in, new FileOutputStream(FileDescriptor.out), err, screen);
        String program = System.getProperty("chestnut.program", "chestnut");
        Cli cli = new Cli(new Invocation(program, terminal, System.getenv(), Path.of(""), StopSignals::handle));
        Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> cli.report(failure));
        Runtime.getRuntime().addShutdownHook(new Thread(terminal::endProgress));
        System.exit(cli.run(args));
    }
}
