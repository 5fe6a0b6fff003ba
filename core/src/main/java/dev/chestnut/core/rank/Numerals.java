package dev.chestnut.core.rank;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The ways of writing one number. */
final class Numerals {
    private static final Map<String, String> SPELLED = new HashMap<>();
    private static final Map<String, String> ROMAN = new HashMap<>();
    private static final Map<String, String> FOREIGN = new HashMap<>();
    private static final List<String> MONTHS = List.of("jan feb mar apr may jun jul aug sep oct nov dec".split(" "));
    private static final int ROMAN_LETTERS = EditDistance.letterBits("ivxl");

    static {
        count(1, 1, "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen");
        count(16, 1, "sixteen seventeen eighteen nineteen");
        count(20, 10, "twenty thirty forty fifty sixty seventy eighty ninety");
        count(1, 1, "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth");
        count(14, 1, "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth");
        // I, V and X are more often letters than numbers.
        count(2, 1, "ii iii iv");
        count(6, 1, "vi vii viii ix");
        count(11, 1, "xi xii xiii xiv xv xvi xvii xviii xix xx");
        for (String names : List.of(
                "eins zwei drei vier funf sechs sieben acht neun zehn elf zwolf",
                "erste zweite dritte vierte funfte sechste siebte achte neunte zehnte",
                "un deux trois quatre cinq six sept huit neuf dix onze douze",
                "premiere deuxieme troisieme quatrieme cinquieme sixieme septieme huitieme neuvieme dixieme",
                "uno dos tres cuatro cinco seis siete ocho nueve diez once doce",
                "primera segunda tercera cuarta quinta sexta septima octava novena decima",
                "primero segundo tercero cuarto quinto sexto septimo octavo noveno decimo",
                "uno due tre quattro cinque sei sette otto nove dieci undici dodici",
                "一 二 三 四 五 六 七 八 九 十")) {
            String[] words = names.split(" ", -1);
            for (int i = 0; i < words.length; i++) {
                FOREIGN.put(words[i], Integer.toString(i + 1));
            }
        }
        String[] tens = "xx xxx xl l lx lxx lxxx".split(" ");
        String[] ones = " i ii iii iv v vi vii viii ix".split(" ");
        for (int number = 21; number < 90; number++) {
            ROMAN.put(tens[number / 10 - 2] + ones[number % 10], Integer.toString(number));
        }
    }

    private Numerals() {}

    /** The digits of a number in English words or Roman numerals. */
    static Optional<String> valueOf(String word) {
        return Optional.ofNullable(SPELLED.get(word));
    }

    /** Adds a word to a text's, reading {@code XLIX} and {@code twenty-first} as numbers, which stored terms do not. */
    static void append(Word word, List<Word> words) {
        Word last = words.isEmpty() ? null : words.getLast();
        if (last != null
                && isSpelled(last)
                && isSpelled(word)
                && last.text().endsWith("ty")
                && word.key().length() == 1) {
            words.set(
                    words.size() - 1,
                    last.asNumber(last.text() + word.text(), last.key().charAt(0) + word.key()));
        } else if (word.length() > 2 && (word.letters() & ~ROMAN_LETTERS) == 0 && ROMAN.containsKey(word.text())) {
            words.add(word.asNumber(word.text(), ROMAN.getOrDefault(word.text(), "")));
        } else if (word.isDigits()
                && word.key().equals("0")
                && !word.text().contains(".")
                && (last == null || last.isLetters())) {
            // Size 00 is not size 0, though 10:00 is 10:0.
            words.add(word.asNumber(word.text(), word.text()));
        } else {
            words.add(word);
        }
    }

    /**
     * Whether a word may be a number's name: in another language, or as a month is in a date. Such a word has other
     * uses, and so is read as a number only where the other text has that number.
     */
    static boolean names(Phrase one, int word, Phrase other, int number) {
        if (!other.word(number).isNumber() || other.word(number).key().length() > 2) {
            return false;
        }
        String text = one.word(word).text();
        if (one.topics[word] == Lexicon.Topic.MONTH && other.isInCode(number)) {
            return other.word(number).key().equals(Integer.toString(MONTHS.indexOf(text.substring(0, 3)) + 1));
        }
        return other.word(number).key().equals(FOREIGN.get(text));
    }

    private static boolean isSpelled(Word word) {
        return word.isLetters() && word.isNumber();
    }

    /** {@code 007} and {@code 7.0} are both {@code 7}. */
    static String withoutIdleZeros(String digits) {
        int from = 0;
        int to = digits.length();
        while (from + 1 < to && digits.charAt(from) == '0' && digits.charAt(from + 1) != '.') {
            from++;
        }
        int point = digits.indexOf('.');
        while (point > 0 && to > point && (digits.charAt(to - 1) == '0' || to - 1 == point)) {
            to--;
        }
        return digits.substring(from, to);
    }

    private static void count(int first, int step, String names) {
        int number = first;
        for (String name : List.of(names.split(" "))) {
            SPELLED.put(name, Integer.toString(number));
            number += step;
        }
    }
}
