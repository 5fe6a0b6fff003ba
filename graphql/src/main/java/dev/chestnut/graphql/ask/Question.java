package dev.chestnut.graphql.ask;

import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** What can be read from a question without a model: its numbers, names and quotations. */
record Question(String text) {
    private static final int MAX_LENGTH = 1000;
    private static final List<String> NUMBER_WORDS = Splitter.on(' ')
            .splitToList("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
                    + " sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety");
    private static final Map<String, Integer> SCALES =
            Map.of("hundred", 2, "k", 3, "thousand", 3, "million", 6, "billion", 9);
    private static final Pattern NUMBER = Pattern.compile(
            "(?<![\\p{L}\\d.])(\\d{1,3}(?:,\\d{3})+(?:\\.\\d+)?|\\d*\\.?\\d+|(?:a(?= (?:hundred|thousand|[mb]illion))|"
                    + String.join("|", NUMBER_WORDS) + ")\\b)(?: ?(" + String.join("|", SCALES.keySet()) + ")\\b)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern QUOTATION = Pattern.compile("[\"“]([^\"“”]+)[\"”]");
    private static final Pattern CAPITALISED = Pattern.compile("(?<=[^.?!:\\s] )\\p{Lu}[\\p{L}\\d'’]*");

    /** @param before the text before it, in lower case */
    record Amount(BigDecimal value, String written, String before, String after) {}

    Question {
        if (text.isBlank()) {
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The question is empty.");
        }
        if (text.length() > MAX_LENGTH) {
            throw new ChestnutException(ErrorCode.LIMIT_EXCEEDED, "A question may have at most 1,000 characters.");
        }
    }

    boolean says(String words) {
        return Pattern.compile("\\b(?:" + words + ")\\b", Pattern.CASE_INSENSITIVE)
                .matcher(text)
                .find();
    }

    boolean isEnglish() {
        return says("the|how|what|which|who|list|show");
    }

    List<Amount> amounts() {
        List<Amount> amounts = new ArrayList<>();
        String lower = text.toLowerCase(Locale.ROOT);
        for (MatchResult found : NUMBER.matcher(lower).results().toList()) {
            String digits = found.group(1);
            int place = digits.equals("a") ? 1 : NUMBER_WORDS.indexOf(digits);
            BigDecimal value = place < 0
                    ? new BigDecimal(digits.replace(",", ""))
                    : BigDecimal.valueOf(place <= 20 ? place : 10L * (place - 18));
            String before = lower.substring(0, found.start());
            value = value.scaleByPowerOfTen(found.group(2) == null ? 0 : SCALES.getOrDefault(found.group(2), 0));
            amounts.add(new Amount(
                    before.matches("(?s)(.*\\s)?(-|minus )") ? value.negate() : value,
                    found.group(),
                    before,
                    lower.substring(found.end())));
        }
        return amounts;
    }

    boolean hasAmount(BigDecimal value) {
        return amounts().stream().anyMatch(amount -> amount.value().compareTo(value) == 0);
    }

    List<String> quotations() {
        return QUOTATION.matcher(text).results().map(found -> found.group(1)).toList();
    }

    boolean quotes(String value) {
        return quotations().stream().anyMatch(quoted -> quoted.strip().equalsIgnoreCase(value));
    }

    /** The words with a capital inside a sentence, unless capitals are used throughout. */
    List<String> names() {
        if (Splitter.on(' ').splitToStream(text).noneMatch(word -> word.matches("\\p{Ll}.*"))) {
            return List.of();
        }
        return CAPITALISED
                .matcher(text)
                .results()
                .map(found -> found.group().replaceFirst("['’]s$", ""))
                .filter(word -> !word.matches("I(['’].*)?"))
                .toList();
    }
}
