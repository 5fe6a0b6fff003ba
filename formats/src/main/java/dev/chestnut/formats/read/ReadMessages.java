package dev.chestnut.formats.read;

import dev.chestnut.api.Option;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a file's contents into messages of one line. */
public final class ReadMessages {
    private static final int LONGEST_QUOTE = 60;

    private ReadMessages() {}

    /** The text in quotes, cut short if it is long, with control characters and what would pass for an option spelled out. */
    public static String quote(String text) {
        int[] start = text.codePoints().limit(LONGEST_QUOTE + 1).toArray();
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < Math.min(start.length, LONGEST_QUOTE); i++) {
            int c = start[i];
            if (c == '\n' || c == '\r' || c == '\t') {
                quoted.append(c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
            } else if (Character.isISOControl(c)
                    || (c == '`' && !Option.in(List.of(text)).isEmpty())) {
                quoted.append("\\u").append(HexFormat.of().toHexDigits((char) c));
            } else {
                quoted.appendCodePoint(c);
            }
        }
        return quoted.append(start.length > LONGEST_QUOTE ? "...\"" : "\"").toString();
    }

    /** Whether {@link #quote} shows the text just as it is. */
    public static boolean isQuotedWhole(String text) {
        return quote(text).equals('"' + text + '"');
    }

    /** The first few texts, each in quotes. */
    public static String quoteSome(Collection<String> texts) {
        int most = 8;
        String listed = texts.stream().limit(most).map(ReadMessages::quote).collect(Collectors.joining(", "));
        return texts.size() > most ? listed + " and " + (texts.size() - most) + " more" : listed;
    }

    /** "1 row", "2 rows". */
    public static String count(long number, String noun) {
        return number + " " + noun + (number == 1 ? "" : "s");
    }

    /** The first line of a library's message. */
    static String firstLine(@Nullable String message) {
        return message == null ? "" : message.lines().findFirst().orElse("");
    }
}
