package dev.chestnut.core.rank;

import java.util.stream.IntStream;

/** Writes text roughly as it sounds, so that spellings by ear and rival transliterations come out alike. */
final class Sounds {
    /** Pairs of a spelling and its sound, tried in order. A capital is a sound that has no letter of its own. */
    private static final String[] RULES = ("tch C sch S sci si sce se scy si ssio So tio So tia Sa sio So cia Sa cio So"
                    + " cie Se ture Cur chr kr chl kl ch C sh S zh S kh h ph f th T wh w wr r rh r ght t dg j dj j ck k"
                    + " cq k qu kw q k ce se ci si cy si cz C c k x ks z s ge je gi ji gy ji ee i ea i ie i oo u ou u"
                    + " ew u oe o ae a ue u ai a ay a y i")
            .split(" ");

    /** For each letter, where the rules that start with it stand. */
    private static final int[][] RULES_BY_LETTER = new int[128][];

    static {
        for (char letter = 0; letter < RULES_BY_LETTER.length; letter++) {
            char first = letter;
            RULES_BY_LETTER[letter] = IntStream.range(0, RULES.length)
                    .filter(at -> at % 2 == 0 && RULES[at].charAt(0) == first)
                    .toArray();
        }
    }

    private Sounds() {}

    /** With one letter for each sound, and without doubled letters or a silent one at either end. */
    static String spoken(String word) {
        boolean silentStart = word.startsWith("kn") || word.startsWith("gn") || word.startsWith("ps");
        boolean silentEnd = word.length() > 3 && (word.endsWith("e") || word.endsWith("mb"));
        StringBuilder spoken = new StringBuilder(word.length());
        for (int at = silentStart && word.length() > 3 ? 1 : 0; at < word.length() - (silentEnd ? 1 : 0); ) {
            int rule = ruleAt(word, at);
            if (rule < 0) {
                say(word.charAt(at++), spoken);
            } else {
                for (int i = 0; i < RULES[rule + 1].length(); i++) {
                    say(RULES[rule + 1].charAt(i), spoken);
                }
                at += RULES[rule].length();
            }
        }
        return spoken.toString();
    }

    /** The first letter and the consonants of a {@linkplain #spoken spoken} text, with those that are close merged. */
    static String skeleton(String spoken) {
        StringBuilder skeleton = new StringBuilder(spoken.length());
        for (int i = 0; i < spoken.length(); i++) {
            char sound = switch (spoken.charAt(i)) {
                case 'a', 'e', 'i', 'o', 'u' -> 'a';
                case 'h' -> i == 0 ? 'h' : 'a';
                case 'w' -> i == 0 ? 'v' : 'a';
                case 'C', 'S' -> 's';
                case 'T' -> 't';
                case 'j' -> 'g';
                default -> spoken.charAt(i);
            };
            if (i == 0 || sound != 'a') {
                skeleton.append(sound);
            }
        }
        return skeleton.toString();
    }

    private static int ruleAt(String word, int at) {
        if (word.charAt(at) < RULES_BY_LETTER.length) {
            for (int rule : RULES_BY_LETTER[word.charAt(at)]) {
                if (word.startsWith(RULES[rule], at)) {
                    return rule;
                }
            }
        }
        return -1;
    }

    private static void say(char sound, StringBuilder spoken) {
        if (spoken.isEmpty() || spoken.charAt(spoken.length() - 1) != sound || !Character.isLetter(sound)) {
            spoken.append(sound);
        }
    }
}
