package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Vocabulary.Entry;
import java.util.List;
import java.util.Set;

/** Decides whether two words that look alike are one word written two ways, or two words. */
final class SimilarWords {
    /** Endings that change a word's part in a sentence, and leave its subject as it is. */
    private static final Set<String> ENDINGS = Set.of(
            "", "s", "es", "e", "d", "ed", "r", "er", "ers", "or", "ors", "ing", "ings", "al", "ial", "n", "an", "ian",
            "i", "ic", "ics", "ical", "ly", "y", "ies", "ry", "ery", "ion", "ions", "ation", "ations", "ment", "ments",
            "ist", "ists", "ism", "ese", "ish", "ive", "ant", "ants", "ancy", "ance", "ship", "ships", "en");

    private static final List<String> NEGATIONS = List.of("un", "non", "in", "im", "il", "ir", "dis", "anti", "de");

    /** Pairs of prefixes that are each other's opposites. */
    private static final String[] CONTRARIES =
            "hyper hypo micro macro inter intra pre post endo exo in out in ex".split(" ");

    /** Pairs of a spelling and its rival: British and American, and the two ways to write an umlaut. */
    private static final String[] RIVALS =
            "ogue og ae a oe o ue u our or tre ter bre ber isa iza ise ize isi izi yse yze amme am ence ense ell el"
                    .split(" ");

    /** A word this much rarer than one that it resembles is more often a slip for it: "manger" for "manager". */
    private static final float SLIP_GAP = 1.75f;

    /** On the Zipf scale. Nobody takes such a word for a slip or a short form. */
    private static final float COMMON = 3.75f;

    private static final float RARE = 3;

    /** In the units of {@link EditDistance#slips}, where the likeliest slips cost about a half. */
    private static final float TWO_SLIPS = 1.5f;

    private SimilarWords() {}

    /** {@code colour} and {@code color}, or {@code Sara} and {@code Sarah}. */
    static boolean areVariants(Phrase one, int i, Phrase other, int j) {
        String a = one.word(i).text();
        String b = other.word(j).text();
        Entry first = one.entry(i);
        Entry second = other.entry(j);
        if (first.differsInGenderFrom(second)) {
            return false;
        }
        if (first.isGivenName() && second.isGivenName()) {
            return withoutSilentH(one.spokenWords[i]).equals(withoutSilentH(other.spokenWords[j]))
                    || differInAWeakVowel(a, b);
        }
        // Too far apart to be a slip and yet one in sound, they are two transliterations.
        if (Math.min(a.length(), b.length()) >= 8
                && !second.isInDictionary()
                && one.spokenWords[i].equals(other.spokenWords[j])
                && EditDistance.slips(a, b) > 1.5f) {
            return true;
        }
        return Math.min(a.length(), b.length()) > 4 && inOneSpelling(a).equals(inOneSpelling(b));
    }

    /** Whether one is the other's opposite, as {@code unsalted} is of {@code salted}. */
    static boolean areOpposites(Phrase one, int i, Phrase other, int j) {
        return negates(one, i, other, j) || negates(other, j, one, i);
    }

    /** Whether each is a word or a name of its own, as {@code Austria} and {@code Australia} are. */
    static boolean areDistinct(Phrase one, int i, Phrase other, int j) {
        String a = one.word(i).text();
        String b = other.word(j).text();
        Entry first = one.entry(i);
        Entry second = other.entry(j);
        int common = EditDistance.commonPrefix(a, b);
        if (first.isGivenName() && second.isGivenName()) {
            boolean shortForm = common == Math.min(a.length(), b.length()) && Math.abs(a.length() - b.length()) > 2;
            return !shortForm || first.differsInGenderFrom(second);
        }
        if (shareAStem(a, b, common)) {
            return false;
        }
        if (first.isKnown() && second.isKnown() && (isShortName(first, a, b) || isShortName(second, b, a))) {
            return true;
        }
        if (common == Math.min(a.length(), b.length()) || isContraction(a, b) || isContraction(b, a)) {
            return isWholeWord(a.length() < b.length() ? one : other, a.length() < b.length() ? i : j)
                    && ((first.isKnown() && second.isKnown()) || Math.abs(a.length() - b.length()) > 2)
                    && !isLikelierASlip(first, second, a, b);
        }
        // Most languages borrow English words, and one of them may spell a misspelling: "horor" is Czech.
        if (first.isInDictionary() != second.isInDictionary()
                && first.isEnglish() != second.isEnglish()
                && one.spokenWords[i].equals(other.spokenWords[j])) {
            return false;
        }
        if (first.sharesLanguageWith(second) || (first.isSurname() && second.isSurname())) {
            boolean oneName = first.isSurname()
                    && second.isSurname()
                    && Math.min(first.frequency(), second.frequency()) < COMMON
                    && one.spokenWords[i].equals(other.spokenWords[j]);
            // Dictionaries lack the rival spellings of long names, such as "Luxemburg".
            boolean respelled = Math.min(a.length(), b.length()) >= 7
                    && !(first.isInDictionary() && second.isInDictionary())
                    && (EditDistance.slips(a, b) <= 0.7f || one.spokenWords[i].equals(other.spokenWords[j]));
            return !oneName && !respelled && !isLikelierASlip(first, second, a, b);
        }
        // A rare word's neighbours are in no dictionary either, and two slips in it more often make one of those.
        boolean farFromARareWord = (!second.isInDictionary() || second.frequency() < RARE)
                && EditDistance.slips(a, b) >= TWO_SLIPS
                && (a.endsWith(b) || b.endsWith(a) || EditDistance.slips(one.spokenWords[i], other.spokenWords[j]) > 1);
        return farFromARareWord || areOtherCompounds(a, b, common);
    }

    /** {@code Bern} is no contraction of {@code Berlin}, nor {@code Jun} short for {@code Jung}. */
    private static boolean isShortName(Entry entry, String word, String longer) {
        if (word.length() + 1 == longer.length()) {
            return word.length() == 3 && longer.startsWith(word) && (entry.isSurname() || entry.isGivenName());
        }
        return word.length() >= 4
                && entry.isEnglish()
                && entry.frequency() >= RARE
                && EditDistance.isVowel(word.charAt(1))
                && !longer.startsWith(word)
                && isContraction(word, longer)
                && entry.isInDictionary();
    }

    /** Whether a word that is part of a longer one stands by itself, as {@code car} does and {@code corp} does not. */
    private static boolean isWholeWord(Phrase phrase, int index) {
        Entry entry = phrase.entry(index);
        String word = phrase.word(index).text();
        // An abbreviation is cut off after a consonant, so "cama" is no short form of "camara".
        if (word.length() >= 4
                && !entry.isInDictionary()
                && entry.isKnown()
                && "aeio".indexOf(word.charAt(word.length() - 1)) >= 0) {
            return !Lexicon.isShortForm(phrase.word(index));
        }
        return phrase.word(index).length() > 2
                && !Lexicon.isShortForm(phrase.word(index))
                && (entry.isEnglish()
                        ? entry.isInDictionary()
                                && entry.frequency() >= (phrase.word(index).length() > 4 ? 2 : COMMON)
                        : entry.frequency() >= COMMON && phrase.word(index).length() > 4);
    }

    private static boolean isContraction(String shorter, String longer) {
        return shorter.length() + 1 < longer.length()
                && shorter.length() <= 5
                && shorter.charAt(0) == longer.charAt(0)
                && EditDistance.isSubsequence(shorter, longer);
    }

    private static boolean isLikelierASlip(Entry first, Entry second, String a, String b) {
        return Math.min(first.frequency(), second.frequency()) < COMMON - 0.25f
                && Math.abs(first.frequency() - second.frequency())
                        >= (first.isEnglish() == second.isEnglish() ? SLIP_GAP : 1.25f)
                && a.charAt(0) == b.charAt(0)
                && EditDistance.slips(a, b) <= 1;
    }

    private static boolean shareAStem(String a, String b, int common) {
        for (int stem = common; stem >= Math.max(4, common - 2); stem--) {
            // A last letter that differs makes another word, as in "employer" and "employee".
            boolean lastLetter = a.length() == stem + 1 && b.length() == stem + 1;
            if (!lastLetter && ENDINGS.contains(a.substring(stem)) && ENDINGS.contains(b.substring(stem))) {
                return true;
            }
        }
        return false;
    }

    /** {@code Birkenweg} and {@code Birkenallee}, or {@code Eastwick} and {@code Westwick}: no slips explain them. */
    private static boolean areOtherCompounds(String a, String b, int prefix) {
        int suffix = Math.min(EditDistance.commonSuffix(a, b), Math.min(a.length(), b.length()) - prefix);
        if (prefix + suffix < 4) {
            return false;
        }
        String restOfA = a.substring(prefix, a.length() - suffix);
        String restOfB = b.substring(prefix, b.length() - suffix);
        return Math.min(restOfA.length(), restOfB.length()) >= 3
                && EditDistance.slips(restOfA, restOfB) > 2.2f
                && EditDistance.slips(Sounds.spoken(restOfA), Sounds.spoken(restOfB)) > 1.7f;
    }

    private static boolean negates(Phrase one, int i, Phrase other, int j) {
        String negated = one.word(i).text();
        String plain = other.word(j).text();
        for (int at = 0; at < CONTRARIES.length; at += 2) {
            if (negated.startsWith(CONTRARIES[at])
                    && plain.startsWith(CONTRARIES[at + 1])
                    && negated.length() > CONTRARIES[at].length() + 3
                    && negated.substring(CONTRARIES[at].length())
                            .equals(plain.substring(CONTRARIES[at + 1].length()))) {
                return true;
            }
        }
        if (plain.length() < 4 || negated.length() < plain.length() + 2) {
            return false;
        }
        if (negated.endsWith(plain) && other.entry(j).isKnown()) {
            return NEGATIONS.contains(negated.substring(0, negated.length() - plain.length()));
        }
        return negated.equals(plain + "less") || negated.equals(plain + "free");
    }

    private static String inOneSpelling(String word) {
        String spelling = word;
        for (int i = 0; i < RIVALS.length; i += 2) {
            spelling = spelling.replace(RIVALS[i], RIVALS[i + 1]);
        }
        return spelling;
    }

    private static String withoutSilentH(String spoken) {
        return spoken.charAt(0) + spoken.substring(1).replace("h", "");
    }

    /** {@code Jonathan} and {@code Jonathon}. A first or last vowel is heard, and tells names apart. */
    private static boolean differInAWeakVowel(String a, String b) {
        int at = EditDistance.commonPrefix(a, b);
        return a.length() == b.length()
                && a.length() >= 7
                && at >= 3
                && at + 1 < a.length()
                && at + 1 + EditDistance.commonSuffix(a, b) == a.length()
                && EditDistance.isVowel(a.charAt(at))
                && EditDistance.isVowel(b.charAt(at));
    }
}
