package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.output.Terminal;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.nio.file.Path;
import java.util.logging.LogManager;

/** Joins the command line to the process. The launcher tells it what Java can't find out, as system properties. */
public final class Main {
    private Main() {}

    public static void main(String[] args) throws ReflectiveOperationException {
        PrintStream err = new PrintStream(new FileOutputStream(standardError()), true, UTF_8);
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

    /**
     * No flag silences the JVM's warning about its vector module, so the launcher filters descriptor 2. It passes the
     * real standard error under another number, which keeps our messages in step with the results.
     */
    private static FileDescriptor standardError() throws ReflectiveOperationException {
        Integer number = Integer.getInteger("chestnut.stderr.descriptor");
        if (number == null) {
            return FileDescriptor.err;
        }
        Constructor<FileDescriptor> byNumber = FileDescriptor.class.getDeclaredConstructor(int.class);
        byNumber.setAccessible(true);
        return byNumber.newInstance(number);
    }
}
