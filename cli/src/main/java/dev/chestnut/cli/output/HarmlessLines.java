package dev.chestnut.cli.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** Keeps CSV and JSON from acting on the terminal that shows them. Every result ends in a line break. */
final class HarmlessLines extends OutputStream {
    private final OutputStream screen;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    HarmlessLines(OutputStream screen) {
        this.screen = screen;
    }

    @Override
    public void write(int value) throws IOException {
        if (value != '\n') {
            line.write(value);
            return;
        }
        String text = line.toString(UTF_8);
        line.reset();
        screen.write((Text.harmless(text.endsWith("\r") ? text.substring(0, text.length() - 1) : text) + "\n")
                .getBytes(UTF_8));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) throws IOException {
        for (int i = offset; i < offset + length; i++) {
            write(bytes[i]);
        }
    }
}
