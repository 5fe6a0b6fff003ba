package dev.chestnut.formats.read;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;

/**
 * Rewrites CSV whose writer didn't double the quotes within cells, so that the parser can read it. A cell is changed
 * only where its end is certain enough, and is otherwise left for the parser to refuse.
 */
final class QuoteRepair extends Reader {
    enum Style {
        /** A quote within a cell is written as backslash and quote, and a backslash perhaps as two. */
        BACKSLASH,
        /** A quote within a cell is written as it is. The cell ends at a quote before a separator or the line's end. */
        BARE
    }

    private final BufferedReader in;
    private final char separator;
    private final Style style;
    private final StringBuilder ready = new StringBuilder();
    private int taken;
    private boolean inQuotes;

    QuoteRepair(Reader in, char separator, Style style) {
        this.in = new BufferedReader(in);
        this.separator = separator;
        this.style = style;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (taken == ready.length()) {
            ready.setLength(0);
            taken = 0;
            repair(nextLine());
        }
        int count = Math.min(length, ready.length() - taken);
        ready.getChars(taken, taken + count, into, offset);
        taken += count;
        return ready.isEmpty() ? -1 : count;
    }

    /** With its ending, which may belong to a cell. */
    private String nextLine() throws IOException {
        StringBuilder line = new StringBuilder();
        for (int c = 0; c != '\n' && c != '\r' && (c = in.read()) >= 0; ) {
            line.append((char) c);
        }
        return line.toString();
    }

    private void repair(String line) {
        int at = inQuotes ? copyQuoted(line, 0) : 0;
        while (at < line.length()) {
            int start = afterSpaces(line, at);
            if (start < line.length() && line.charAt(start) == '"') {
                at = style == Style.BARE && !isSound(line, start) ? repairBare(line, start) : open(line, start);
            }
            int separatorAt = line.indexOf(separator, at);
            int next = separatorAt < 0 ? line.length() : separatorAt + 1;
            ready.append(line, at, next);
            at = next;
        }
    }

    private int open(String line, int start) {
        ready.append('"');
        return copyQuoted(line, start + 1);
    }

    /** Copies up to the closing quote or else the line's end, and returns the place after that. */
    private int copyQuoted(String line, int from) {
        inQuotes = true;
        int at = from;
        while (inQuotes && at < line.length()) {
            char c = line.charAt(at++);
            char next = at < line.length() ? line.charAt(at) : 0;
            if ((c == '"' || (c == '\\' && style == Style.BACKSLASH)) && next == '"') {
                ready.append("\"\"");
                at++;
            } else {
                ready.append(c);
                at += c == '\\' && next == '\\' && style == Style.BACKSLASH ? 1 : 0;
                inQuotes = c != '"';
            }
        }
        return at;
    }

    /** Whether the cell that a quote opens here is written by the rules, as far as this line shows. */
    private boolean isSound(String line, int start) {
        for (int at = line.indexOf('"', start + 1); at >= 0; at = line.indexOf('"', at + 2)) {
            if (!line.startsWith("\"\"", at)) {
                return endsCell(line, at);
            }
        }
        return true;
    }

    private int repairBare(String line, int start) {
        int close = -1;
        int inner = 0;
        for (int at = line.indexOf('"', start + 1); at >= 0; at = line.indexOf('"', at + 1), inner++) {
            if (inner > 0 && line.charAt(at - 1) == separator) {
                break;
            }
            // In "Bar "Luna", Ltd", the quote after Luna closes the inner pair and not the cell.
            if (endsCell(line, at) && (close < 0 || inner % 2 == 0)) {
                close = at;
                if (inner % 2 == 0) {
                    break;
                }
            }
        }
        if (close >= 0) {
            return quote(line.substring(start + 1, close), close + 1);
        }
        // As in "Luna" Bar, where the quotes belong to the text.
        int end = line.indexOf(separator, start) >= 0
                ? line.indexOf(separator, start)
                : line.stripTrailing().length();
        return line.indexOf('"', start + 1) < end ? quote(line.substring(start, end), end) : open(line, start);
    }

    private int quote(String text, int next) {
        ready.append('"').append(text.replace("\"", "\"\"")).append('"');
        return next;
    }

    private boolean endsCell(String line, int quoteAt) {
        int next = afterSpaces(line, quoteAt + 1);
        return next == line.length()
                || line.charAt(next) == separator
                || line.charAt(next) == '\n'
                || line.charAt(next) == '\r';
    }

    private static int afterSpaces(String line, int from) {
        int at = from;
        while (at < line.length() && line.charAt(at) == ' ') {
            at++;
        }
        return at;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
