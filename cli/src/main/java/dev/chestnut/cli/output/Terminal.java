package dev.chestnut.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Progress;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The three standard streams. Results go to the output; all else goes to the error stream, from any thread. */
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";

    private final InputStream in;
    private final StandardOutput out;
    private final PrintStream err;
    private final Screen screen;
    private final Set<String> warned = new HashSet<>();
    private volatile boolean progressShown;
    private volatile boolean progressEnded;

    /**
     * Which streams are a terminal.
     *
     * @param keyboard whether a person types the input
     * @param outputWidth the terminal's columns, or 0 when the output goes elsewhere
     * @param errorWidth likewise for the error stream
     */
    public record Screen(boolean keyboard, int outputWidth, int errorWidth) {
        public static final Screen NONE = new Screen(false, 0, 0);
    }

    public Terminal(InputStream in, OutputStream out, OutputStream err, Screen screen) {
        this.in = in;
        this.out = new StandardOutput(screen.outputWidth() > 0 ? new HarmlessLines(out) : out);
        this.err = new PrintStream(err, true, UTF_8);
        this.screen = screen;
    }

    public InputStream in() {
        return in;
    }

    public OutputStream out() {
        return out;
    }

    /** The columns that results must fit, or 0 when they don't go to a terminal. */
    public int width() {
        return screen.outputWidth();
    }

    /** Prints as is. Text from rows, names and files must first be made {@link Text#harmless}. */
    public void println(String line) {
        eraseProgress();
        try {
            out.write((line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Prints a sentence that may quote rows, names or files. */
    public void say(String sentence) {
        println(Text.harmless(sentence));
    }

    public synchronized void note(String message) {
        flush();
        Flags.spell(message).lines().map(Text::harmless).forEach(err::println);
    }

    /** A warning that has been given is not given again. */
    public synchronized void warn(String message) {
        if (warned.add(message)) {
            note("Warning: " + message);
        }
    }

    public void error(String message) {
        note("Error: " + message);
    }

    /** Leaves the screen clean and the results written. A failure to write them is kept in {@link #outputFailure}. */
    public synchronized void flush() {
        eraseProgress();
        try {
            out.flush();
        } catch (IOException kept) {
            // Reported once, when the command ends.
        }
    }

    public Optional<IOException> outputFailure() {
        return out.failure();
    }

    public boolean canAsk() {
        return screen.keyboard() && screen.errorWidth() > 0;
    }

    public boolean ask(String question) throws IOException {
        flush();
        err.print(Text.harmless(question) + " [y/N] ");
        err.flush();
        String answer = new BufferedReader(new InputStreamReader(in, UTF_8)).readLine();
        return answer != null && Set.of("y", "yes").contains(answer.strip().toLowerCase(Locale.ROOT));
    }

    /** A bar on the error stream if that is a terminal. The next thing printed takes its place. */
    public Progress progress() {
        return screen.errorWidth() > 0
                ? new ProgressBar(screen.errorWidth() - 1, System::nanoTime, this::showProgress)
                : Progress.NONE;
    }

    /** As {@link #progress}, and says when a load need no longer be waited for. */
    public Progress loadProgress() {
        return screen.errorWidth() > 0 ? new LoadProgress(progress(), this) : Progress.NONE;
    }

    /** Leaves a clean line for the shell's prompt after Ctrl-C. Never waits for a thread that is stuck writing results. */
    public void endProgress() {
        progressEnded = true;
        if (progressShown) {
            err.print(ERASE_LINE);
            err.flush();
        }
    }

    private synchronized void showProgress(String line) {
        if (progressEnded) {
            return;
        }
        err.print(ERASE_LINE + line);
        err.flush();
        progressShown = true;
    }

    private synchronized void eraseProgress() {
        if (progressShown) {
            err.print(ERASE_LINE);
            err.flush();
            progressShown = false;
        }
    }
}
