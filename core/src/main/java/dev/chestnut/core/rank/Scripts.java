package dev.chestnut.core.rank;

import com.anyascii.AnyAscii;
import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.Optional;
import java.util.Set;

/** Finds the conflicts that are lost when texts are put in plain Latin letters. */
final class Scripts {
    /** A character of these is a syllable or a consonant of a short root, so that another makes another word. */
    private static final Set<UnicodeScript> DENSE =
            Set.of(UnicodeScript.HANGUL, UnicodeScript.ARABIC, UnicodeScript.HEBREW);

    private Scripts() {}

    /** People leave accents out, but seldom put one for another: {@code Hùng} is not {@code Hưng}. */
    static Optional<Conflict> otherAccent(String typed, String stored) {
        if (Tokenizer.isAscii(typed) || Tokenizer.isAscii(stored)) {
            return Optional.empty();
        }
        String a = Normalizer.normalize(typed, Normalizer.Form.NFC);
        String b = Normalizer.normalize(stored, Normalizer.Form.NFC);
        for (int i = 0; i < Math.min(a.length(), b.length()); i++) {
            if (!a.regionMatches(true, i, b, i, 1)) {
                String one = a.substring(i, i + 1);
                String other = b.substring(i, i + 1);
                if (!AnyAscii.transliterate(one).equalsIgnoreCase(AnyAscii.transliterate(other))) {
                    break;
                }
                if (isAccentedVowel(one) && isAccentedVowel(other)) {
                    return Optional.of(new Conflict(Conflict.Kind.LETTER, one, other));
                }
            }
        }
        return Optional.empty();
    }

    /** The first word that differs, if both texts are in a script that leaves no room for a slip. */
    static Optional<Conflict> otherDenseWord(String typed, String stored, Alignment alignment) {
        if (!isDense(typed) || !isDense(stored)) {
            return Optional.empty();
        }
        return alignment.links.stream()
                .filter(link -> !link.isSure())
                .findFirst()
                .map(link -> new Conflict(
                        Conflict.Kind.WORD,
                        alignment.query.phrase.word(link.queryFrom()).text(),
                        alignment.value.phrase.word(link.valueFrom()).text()));
    }

    private static boolean isAccentedVowel(String letter) {
        return !Tokenizer.isAscii(letter)
                && UnicodeScript.of(letter.charAt(0)) == UnicodeScript.LATIN
                && "aeiouAEIOU".contains(AnyAscii.transliterate(letter));
    }

    private static boolean isDense(String text) {
        return !Tokenizer.isAscii(text) && text.codePoints().anyMatch(point -> DENSE.contains(UnicodeScript.of(point)));
    }
}
