package dev.chestnut.server.http;

import static java.util.stream.Collectors.joining;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.HexFormat;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells the operator. A notice may quote a client's text, which must not start a line or steer a terminal. */
public final class Notices {
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Zl}\\p{Zp}]");

    private final Consumer<String> operator;

    public Notices(Consumer<String> operator) {
        this.operator = operator;
    }

    public void line(String text) {
        operator.accept(printable(text));
    }

    /** A fault of our own, with every line of its stack trace indented. */
    void fault(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        operator.accept(trace.toString()
                .lines()
                .map(line -> printable(line.strip()))
                .collect(joining("\n    ", "A request failed: ", "")));
    }

    private static String printable(String text) {
        return UNPRINTABLE
                .matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u" + HexFormat.of().toHexDigits(found.group().charAt(0))));
    }
}
