package dev.chestnut.core.rank;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes out the symbols that people also type as words, and that transliteration would drop or garble. */
final class Symbols {
    private static final Map<String, String> WORDS = Map.of(
            "×", " x ",
            "♭", " flat ",
            "♯", " sharp ",
            "§", " paragraph ",
            "α", "alpha",
            "β", "beta",
            "γ", "gamma",
            "ω", "omega",
            "US$", "$");

    /** A Greek letter is a symbol only where it stands alone. The mark of an ordinal, as in 6.º, adds nothing. */
    private static final Pattern SYMBOL = Pattern.compile("[×♭♯§]|(?<!\\p{L})[αβγω](?!\\p{L})|US\\$|(?<=\\d)\\.?[ºª]");

    private Symbols() {}

    static String spelledOut(String text) {
        if (Tokenizer.isAscii(text) && text.indexOf('$') < 0) {
            return text;
        }
        return SYMBOL.matcher(text)
                .replaceAll(symbol -> Matcher.quoteReplacement(WORDS.getOrDefault(symbol.group(), " ")));
    }
}
