package dev.chestnut.core.rank;

import com.anyascii.AnyAscii;
import com.google.common.base.CharMatcher;
import dev.chestnut.core.rank.Word.Kind;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Splits text into words, without case or accents and in Latin letters, so that {@code Москва} and {@code Moskva} are
 * the same. Ideographs stay as they are unless asked otherwise, since many share a sound.
 *
 * <p>The {@linkplain #indexed indexed} words are part of the data format. Those that are {@linkplain #words compared} are
 * free to change, and read more: signs, decimal commas and longer numerals.
 */
final class Tokenizer {
    /** Text past these is not read, which bounds the work for any value. */
    static final int MAX_WORDS = 256;

    private static final int MAX_CHARS = 4096;
    private static final int MAX_WORD_LENGTH = 64;

    private final String text;
    private final boolean toCompare;
    private final List<Word> words = new ArrayList<>();
    private int at;
    private int chunk;
    private int clause;
    private int depth;

    private Tokenizer(String text, boolean toCompare) {
        this.text = text;
        this.toCompare = toCompare;
    }

    static List<Word> words(String text) {
        return split(text, true, true);
    }

    /** As {@link #words}, with each ideograph replaced by its Mandarin reading. */
    static List<Word> romanised(String text) {
        return split(text, false, true);
    }

    /** The words that a value's {@link Terms} are made of. */
    static List<Word> indexed(String text) {
        return split(text, true, false);
    }

    static List<Word> indexedRomanised(String text) {
        return split(text, false, false);
    }

    /** Whether two texts differ in nothing but case, spacing and how their accents are encoded. */
    static boolean equalButForCase(String a, String b) {
        return plain(a).equalsIgnoreCase(plain(b));
    }

    private static String plain(String text) {
        String composed = isAscii(text) ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
        return CharMatcher.whitespace().trimAndCollapseFrom(composed, ' ');
    }

    private static List<Word> split(String text, boolean keepIdeographs, boolean toCompare) {
        String head = text.length() > MAX_CHARS ? text.substring(0, MAX_CHARS) : text;
        List<Word> words =
                new Tokenizer(fold(toCompare ? Symbols.spelledOut(head) : head, keepIdeographs), toCompare).read();
        if (!words.isEmpty()) {
            return words;
        }
        return head.codePoints()
                .filter(point -> !Character.isWhitespace(point) && !Character.isSpaceChar(point))
                .limit(MAX_WORDS)
                .mapToObj(point -> Word.of(Character.toString(point), Kind.SIGN, 0, 0, false))
                .toList();
    }

    private static String fold(String text, boolean keepIdeographs) {
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder folded = new StringBuilder(text.length());
        String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
        for (int i = 0; i < composed.length(); ) {
            int point = composed.codePointAt(i);
            i += Character.charCount(point);
            if (point < 128) {
                folded.append((char) point);
            } else if (Character.isIdeographic(point)) {
                folded.append(keepIdeographs ? Character.toString(point) : " " + AnyAscii.transliterate(point) + " ");
            } else if (Character.getType(point) == Character.OTHER_SYMBOL) {
                // Transliterated, a trade mark sign or an emoji would become a word.
                folded.append(' ');
            } else {
                folded.append(AnyAscii.transliterate(point));
            }
        }
        return folded.toString().toLowerCase(Locale.ROOT);
    }

    static boolean isAscii(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 128) {
                return false;
            }
        }
        return true;
    }

    private List<Word> read() {
        while (at < text.length() && words.size() < MAX_WORDS) {
            char c = text.charAt(at);
            if (isLetter(c)) {
                letters();
            } else if (isDigit(c)) {
                number();
            } else if (c >= 128) {
                String ideograph = Character.toString(text.codePointAt(at));
                at += ideograph.length();
                chunk++;
                add(ideograph, Kind.SIGN);
                chunk++;
            } else {
                punctuation(c);
                at++;
            }
        }
        return words;
    }

    /** Reads {@code o'neil} and {@code n.v.} as one word each, and keeps the signs of {@code c++} and {@code c#}. */
    private void letters() {
        StringBuilder word = new StringBuilder();
        boolean dotted = charAt(at + 1) == '.';
        while (true) {
            char c = charAt(at);
            if (isLetter(c)) {
                word.append(c);
            } else if (!((c == '\'' || c == '`') && isLetter(charAt(at + 1)))
                    && !(c == '.' && dotted && isLetter(charAt(at + 1)) && !isLetter(charAt(at + 2)))) {
                break;
            }
            at++;
        }
        int end = at;
        while (word.length() <= 2 && !toCompare && (charAt(end) == '+' || charAt(end) == '#')) {
            end++;
        }
        if (!isLetter(charAt(end)) && !isDigit(charAt(end))) {
            word.append(text, at, end);
            at = end;
        }
        // A card statement puts the payment service before the shop, as in "SQ *BAKERY".
        boolean service = toCompare
                && words.isEmpty()
                && (charAt(at) == '*' || text.startsWith(" *", at))
                && (word.length() <= 3 || word.toString().matches("paypal|sumup|zettle|stripe"));
        depth += service ? 1 : 0;
        add(word.toString(), Kind.LETTERS);
        depth -= service ? 1 : 0;
    }

    /** Reads {@code 4.6} and {@code 1,000} as one number each, and {@code 5th} as 5. */
    private void number() {
        StringBuilder number = new StringBuilder();
        boolean decimal = false;
        // A number after "#" is a reference, which like a remark in brackets is often left out.
        int reference = toCompare && charAt(at - 1) == '#' ? 1 : 0;
        if (toCompare && charAt(at - 1) == '.' && " -+".indexOf(charAt(at - 2)) >= 0) {
            decimal = true;
            number.append("0.");
        }
        while (true) {
            char c = charAt(at);
            if (isDigit(c)) {
                number.append(c);
            } else if (c == ',' && !decimal && digitsFrom(at + 1) == 3) {
                // A separator of thousands is left out.
            } else if (!decimal && digitsFrom(at + 1) > 0 && (c == '.' || isDecimalComma(number.length()))) {
                decimal = true;
                number.append('.');
            } else {
                break;
            }
            at++;
        }
        if (!isLetter(charAt(at + 2)) && !isDigit(charAt(at + 2)) && text.startsWith(ordinalEnding(number), at)) {
            at += 2;
        }
        depth += reference;
        add(number.toString(), Kind.DIGITS);
        depth -= reference;
    }

    /** {@code 1,5} is a decimal, and {@code 1,2,3} a list. */
    private boolean isDecimalComma(int digitsBefore) {
        int digits = digitsFrom(at + 1);
        return toCompare
                && charAt(at) == ','
                && digits <= 2
                && charAt(at - digitsBefore - 1) != ','
                && !(charAt(at + 1 + digits) == ',' && isDigit(charAt(at + 2 + digits)));
    }

    /** The word for the sign at this place, or nothing if the mark there is only punctuation. */
    private String sign(char c) {
        char before = charAt(at - 1);
        char after = charAt(at + 1);
        boolean endsAWord =
                (isLetter(before) || isDigit(before) || before == '+') && !isLetter(after) && !isDigit(after);
        boolean startsANumber =
                (before == ' ' || before == '(') && (isDigit(after) || (after == '.' && isDigit(charAt(at + 2))));
        return switch (c) {
            case '+' ->
                endsAWord || (isLetter(before) && (isDigit(after) || (isLetter(after) && !isLetter(charAt(at + 2)))))
                        ? "plus"
                        : "";
            // A long number after a dash is a code, and a long word before one is broken off.
            case '-' ->
                (startsANumber && digitsFrom(at + 1) <= 3) || (endsAWord && after == ' ' && isGrade()) ? "minus" : "";
            case '<' -> isDigit(after) || isDigit(charAt(at + 2)) ? "under" : "";
            case '>' -> isDigit(after) || isDigit(charAt(at + 2)) ? "over" : "";
            case '#' -> endsAWord && isLetter(before) && !isLetter(charAt(at - 2)) ? "sharp" : "";
            case '%' -> "percent";
            case '$' -> isDigit(before) || isDigit(after) ? "usd" : "";
            default -> "";
        };
    }

    /** Whether the last word may be a grade or a blood group, as in {@code BBB-} and {@code O-}. */
    private boolean isGrade() {
        return !words.isEmpty() && words.getLast().text().matches("[a-fo]|[abc]{2,3}");
    }

    private static String ordinalEnding(CharSequence number) {
        int last = number.length() - 1;
        if (last > 0 && number.charAt(last - 1) == '1') {
            return "th";
        }
        return switch (number.charAt(last)) {
            case '1' -> "st";
            case '2' -> "nd";
            case '3' -> "rd";
            default -> "th";
        };
    }

    private void punctuation(char c) {
        String sign = toCompare ? sign(c) : "";
        if (!sign.isEmpty()) {
            chunk++;
            add(sign, Kind.LETTERS);
            chunk++;
            return;
        }
        switch (c) {
            case '(', '[', '{' -> {
                depth++;
                newClause();
            }
            case ')', ']', '}' -> {
                depth = Math.max(0, depth - 1);
                newClause();
            }
            case ',', ';', ':', '|' -> newClause();
            case '&' -> {
                chunk++;
                add("and", Kind.LETTERS);
                chunk++;
            }
            case '-' -> {
                if (charAt(at - 1) == ' ' || charAt(at - 1) == '-') {
                    newClause();
                }
            }
            default -> {
                if (c <= ' ') {
                    chunk++;
                }
            }
        }
    }

    private void newClause() {
        chunk++;
        if (!words.isEmpty()) {
            clause = words.getLast().clause() + 1;
        }
    }

    private void add(String word, Kind kind) {
        for (int from = 0; from < word.length() && words.size() < MAX_WORDS; from += MAX_WORD_LENGTH) {
            String piece = word.substring(from, Math.min(word.length(), from + MAX_WORD_LENGTH));
            Word next = Word.of(piece, kind, chunk, clause, depth > 0);
            if (toCompare) {
                Numerals.append(next, words);
            } else {
                words.add(next);
            }
        }
    }

    private int digitsFrom(int from) {
        int end = from;
        while (isDigit(charAt(end))) {
            end++;
        }
        return end - from;
    }

    private char charAt(int index) {
        return index >= 0 && index < text.length() ? text.charAt(index) : ' ';
    }

    private static boolean isLetter(char c) {
        return c >= 'a' && c <= 'z';
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }
}
