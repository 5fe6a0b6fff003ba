package dev.chestnut.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.cli.command.Invocation;
import dev.chestnut.cli.output.Terminal;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** Runs commands in this process, as a user would from a working folder. */
record Shell(Path folder, Map<String, String> environment, String input, Terminal.Screen screen) {
    /** With no model, and no terminal. */
    static Shell in(Path folder) {
        return new Shell(folder, Map.of("CHESTNUT_MODEL", "none"), "", Terminal.Screen.NONE);
    }

    Shell with(String variable, String value) {
        Map<String, String> changed = new HashMap<>(environment);
        changed.put(variable, value);
        return new Shell(folder, changed, input, screen);
    }

    Shell typing(String text) {
        return new Shell(folder, environment, text, screen);
    }

    Shell onTerminal(int width) {
        return new Shell(folder, environment, input, new Terminal.Screen(true, width, width));
    }

    @CanIgnoreReturnValue
    Outcome run(String... args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int code = run(out, err, action -> {}, args);
        return new Outcome(code, out.toString(UTF_8), err.toString(UTF_8));
    }

    int run(OutputStream out, OutputStream err, Consumer<Runnable> onStop, String... args) {
        return run(new ByteArrayInputStream(input.getBytes(UTF_8)), out, err, onStop, args);
    }

    int run(InputStream in, OutputStream out, OutputStream err, Consumer<Runnable> onStop, String... args) {
        Terminal terminal = new Terminal(in, out, err, screen);
        return new Cli(new Invocation("chestnut", terminal, environment, folder, onStop)).run(args);
    }

    void write(String name, String text) {
        try {
            Files.writeString(folder.resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
