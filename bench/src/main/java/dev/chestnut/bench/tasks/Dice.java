package dev.chestnut.bench.tasks;

import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/** Draws words from {@code words.txt}, makes up names, and spoils text as people do. The same seed gives the same text. */
final class Dice {
    private static final Map<String, List<String>> WORDS = readWords();
    private static final List<String> ONSETS =
            List.of("b br c ch cl d dr f g gr h j k l m n p pr r s sh st t tr v w z".split(" "));
    private static final List<String> VOWELS = List.of("a a e e i o o u ea ou ai".split(" "));
    private static final List<String> ENDINGS =
            List.of("n l r s m t ck nd rt ll ton ley son ford wood er ez ov ini man berg".split(" "));

    private final Random random;

    /** Two spellings of one thing. */
    record Pair(String full, String brief) {}

    Dice(long seed) {
        random = new Random(seed);
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    int between(int least, int most) {
        return least + random.nextInt(most - least + 1);
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static List<String> all(String kind) {
        return List.copyOf(WORDS.getOrDefault(kind, List.of()));
    }

    String word(String kind) {
        return pick(WORDS.getOrDefault(kind, List.of()));
    }

    Pair pair(String kind) {
        return split(word(kind));
    }

    static Pair split(String pair) {
        int at = pair.indexOf('=');
        return new Pair(pair.substring(0, at), pair.substring(at + 1));
    }

    /** A name that could be English, and isn't. */
    String name() {
        StringBuilder name = new StringBuilder();
        for (int syllables = chance(0.35) ? 1 : 2; syllables > 0; syllables--) {
            name.append(pick(ONSETS)).append(pick(VOWELS));
        }
        name.append(pick(ENDINGS));
        return Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    String letters(int count) {
        StringBuilder letters = new StringBuilder();
        while (letters.length() < count) {
            letters.append((char) between('A', 'Z'));
        }
        return letters.toString();
    }

    /** One letter dropped, doubled, swapped or changed, in a word of four letters or more. */
    String slip(String text) {
        List<Integer> places = new ArrayList<>();
        for (int i = 1; i + 1 < text.length(); i++) {
            if (isLetters(text, i - 1, i + 3) || isLetters(text, i - 2, i + 2)) {
                places.add(i);
            }
        }
        if (places.isEmpty()) {
            return text;
        }
        int at = pick(places);
        String slipped = switch (between(0, 4)) {
            case 0, 1 -> text.substring(at + 1);
            case 2 -> text.charAt(at) + text.substring(at);
            case 3 -> "" + text.charAt(at + 1) + text.charAt(at) + text.substring(at + 2);
            default -> letters(1).toLowerCase(Locale.ROOT) + text.substring(at + 1);
        };
        return text.substring(0, at) + slipped;
    }

    /** One sound spelled another way, and not the first unless it is spelled with two letters. */
    String byEar(String word) {
        List<String> respelled = new ArrayList<>();
        for (String rule : all("ear")) {
            Pair pair = split(rule);
            int length = pair.full().length();
            for (int at = word.indexOf(pair.full(), length == 1 ? 1 : 0);
                    at >= 0;
                    at = word.indexOf(pair.full(), at + 1)) {
                // The longer rules apply to fewer words, so each is given more chances.
                respelled.addAll(Collections.nCopies(
                        length * length, word.substring(0, at) + pair.brief() + word.substring(at + length)));
            }
        }
        return respelled.isEmpty() || word.length() < 4 || !isLetters(word, 0, word.length()) ? word : pick(respelled);
    }

    /** The start of a word, or its first few consonants. */
    String shorten(String word) {
        String consonants =
                word.charAt(0) + word.substring(1).replaceAll("[aeiou]", "").replaceAll("(.)\\1", "$1");
        String source = chance(0.6) ? word : consonants;
        return source.substring(0, Math.min(source.length(), between(3, 5)));
    }

    private static boolean isLetters(String text, int from, int to) {
        return from >= 0
                && to <= text.length()
                && text.substring(from, to).chars().allMatch(Character::isLetter);
    }

    private static Map<String, List<String>> readWords() {
        Map<String, List<String>> words = new HashMap<>();
        List<String> section = new ArrayList<>();
        try {
            for (String line :
                    Resources.readLines(Resources.getResource(Dice.class, "words.txt"), StandardCharsets.UTF_8)) {
                if (line.startsWith("[")) {
                    section = new ArrayList<>();
                    words.put(line.substring(1, line.length() - 1), section);
                } else if (!line.startsWith("#")) {
                    section.addAll(Splitter.on(", ").omitEmptyStrings().splitToList(line));
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return words;
    }
}
