package dev.chestnut.core.rank;

import org.jspecify.annotations.Nullable;

/**
 * Words of a query that stand for words of a value. Each range leaves out its end.
 *
 * @param strength 1 for the same word, and less the less sure it is
 */
record WordLink(int queryFrom, int queryTo, int valueFrom, int valueTo, Kind kind, float strength) {
    private static final float LOOKALIKE_SHARE = 0.7f;

    enum Kind {
        SAME("the same"),
        FORM("another form"),
        KNOWN("a known short form"),
        JOINED("spaced differently"),
        INITIALS("initials"),
        SLIP("a misspelling"),
        SLIP_IN_FULL_FORM("a misspelling of the full form"),
        SHORTENED("shortened"),
        STEM("the same stem"),
        PART("part of a word"),
        /** It may be a slip, and helps to rank the value, but more likely it is another word. */
        LOOKALIKE("a word that only looks like it");

        final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    /** Whether the words are surely the same, however they are written. */
    boolean isSure() {
        return kind.compareTo(Kind.JOINED) <= 0;
    }

    boolean isOneToOne() {
        return queryTo - queryFrom == 1 && valueTo - valueFrom == 1;
    }

    /** The strongest link between one word of each, if they have one. */
    static @Nullable WordLink between(Phrase query, int i, Phrase value, int j) {
        Word typed = query.word(i);
        Word stored = value.word(j);
        if (typed.key().equals(stored.key())) {
            return typed.text().equals(stored.text()) ? of(i, j, Kind.SAME, 1) : of(i, j, Kind.FORM, 0.97f);
        }
        if (Numerals.names(query, i, value, j) || Numerals.names(value, j, query, i)) {
            return of(i, j, Kind.FORM, 0.95f);
        }
        if (!typed.isLetters()
                || !stored.isLetters()
                || (typed.isLabel() && stored.isLabel())
                || (query.topics[i] == value.topics[j] && query.topics[i].exclusive)) {
            return null;
        }
        boolean typedIsShorter = typed.length() <= stored.length();
        Word shorter = typedIsShorter ? typed : stored;
        Word longer = typedIsShorter ? stored : typed;
        WordLink best = stronger(null, i, j, Kind.SLIP, slip(typed, stored));
        best = stronger(best, i, j, Kind.SLIP, soundAlike(query.spokenWords[i], value.spokenWords[j]));
        if (!(typedIsShorter ? query.isFiller(i) : value.isFiller(j))) {
            best = stronger(best, i, j, Kind.SHORTENED, shortened(shorter, longer));
        }
        best = stronger(best, i, j, Kind.STEM, stem(shorter, longer));
        best = stronger(best, i, j, Kind.PART, part(shorter, longer));
        if (best == null) {
            return null;
        }
        if (SimilarWords.areVariants(query, i, value, j)) {
            return of(i, j, Kind.FORM, 0.94f);
        }
        boolean lookalike = areOtherCodes(query, i, value, j)
                || SimilarWords.areOpposites(query, i, value, j)
                || SimilarWords.areDistinct(query, i, value, j);
        return lookalike ? of(i, j, Kind.LOOKALIKE, LOOKALIKE_SHARE * best.strength) : best;
    }

    /** In initials, a unit or a code, each letter counts. */
    private static boolean areOtherCodes(Phrase query, int i, Phrase value, int j) {
        Word typed = query.word(i);
        Word stored = value.word(j);
        if (Math.max(typed.length(), stored.length()) > 4) {
            return false;
        }
        boolean units = query.followsANumber(i)
                && value.followsANumber(j)
                && (typed.text().endsWith(stored.text()) || stored.text().endsWith(typed.text()));
        if (units || (query.isInCode(i) && value.isInCode(j))) {
            return true;
        }
        if (query.topics[i] == Lexicon.Topic.LEGAL_FORM && value.topics[j] == Lexicon.Topic.LEGAL_FORM) {
            return false;
        }
        boolean replaced = typed.length() == 3 && stored.length() == 3 && typed.letters() != stored.letters();
        return replaced
                || (Math.min(typed.length(), stored.length()) > 1
                        && !query.entry(i).isInDictionary()
                        && !value.entry(j).isInDictionary()
                        && !isName(value.entry(j)));
    }

    private static boolean isName(Vocabulary.Entry entry) {
        return entry.isGivenName() || entry.isSurname();
    }

    private static WordLink of(int i, int j, Kind kind, float strength) {
        return new WordLink(i, i + 1, j, j + 1, kind, strength);
    }

    private static @Nullable WordLink stronger(@Nullable WordLink best, int i, int j, Kind kind, float strength) {
        return strength > (best == null ? 0 : best.strength) ? of(i, j, kind, strength) : best;
    }

    private static float slip(Word typed, Word stored) {
        int length = Math.max(typed.length(), stored.length());
        if (length < 3
                || Math.abs(typed.length() - stored.length()) > 1 + length / 4
                || Integer.bitCount(typed.letters() ^ stored.letters()) > 2 + length / 4) {
            return 0;
        }
        float similarity = EditDistance.similarity(typed.text(), stored.text());
        // Stretched, so that one slip in a long word is nearly the word, and one in three letters is weak.
        float strength = similarity < 0.66f ? 0 : Math.min(0.93f, 1 - 1.6f * (1 - similarity));
        // People seldom get the first letter wrong, and more seldom another as well.
        return typed.text().charAt(0) != stored.text().charAt(0) && strength < 0.75f ? 0.7f * strength : strength;
    }

    private static float soundAlike(String typed, String stored) {
        int length = Math.max(typed.length(), stored.length());
        if (length < 4
                || typed.charAt(0) != stored.charAt(0)
                || Math.abs(typed.length() - stored.length()) > length / 4) {
            return 0;
        }
        float similarity = EditDistance.similarity(typed, stored);
        return similarity < 0.75f ? 0 : 0.85f - 1.6f * (1 - similarity);
    }

    /** {@code prof} for professor, or {@code blvd} for boulevard. */
    private static float shortened(Word shorter, Word longer) {
        String part = shorter.text();
        String whole = longer.text();
        if (part.charAt(0) != whole.charAt(0) || (shorter.letters() & ~longer.letters()) != 0) {
            return 0;
        }
        if (whole.startsWith(part)) {
            return Math.min(0.8f, 0.35f + 0.1f * part.length());
        }
        if (part.length() > 2 && isConsonantsOf(part, whole)) {
            return 0.85f;
        }
        if (part.length() > 6 || !EditDistance.isSubsequence(part, whole)) {
            return 0;
        }
        int vowels = 0;
        for (int i = 1; i < part.length() - 1; i++) {
            vowels += EditDistance.isVowel(part.charAt(i)) ? 1 : 0;
        }
        boolean sameEnd = part.charAt(part.length() - 1) == whole.charAt(whole.length() - 1);
        float strength = Math.min(0.7f, 0.3f + 0.1f * part.length()) + (sameEnd ? 0.05f : -0.05f) - 0.25f * vowels;
        return strength < 0.3f ? 0 : strength;
    }

    /** {@code mlk} for milk, as tills print it. */
    private static boolean isConsonantsOf(String part, String whole) {
        int found = 1;
        for (int i = 1; i < whole.length(); i++) {
            char letter = whole.charAt(i);
            if (found < part.length()
                    && letter == part.charAt(found)
                    && (letter == 'y' || !EditDistance.isVowel(letter))) {
                found++;
            } else if (!EditDistance.isVowel(letter) && letter != whole.charAt(i - 1)) {
                return false;
            }
        }
        return found == part.length();
    }

    /** {@code tourist} and {@code tourism}. */
    private static float stem(Word shorter, Word longer) {
        int common = EditDistance.commonPrefix(shorter.text(), longer.text());
        if (common < 4 || 3 * common < 2 * shorter.length()) {
            return 0;
        }
        return 0.8f * common / shorter.length() * (common == 4 ? 0.85f : 1);
    }

    /** {@code maker} in {@code patternmaker}. */
    private static float part(Word shorter, Word longer) {
        boolean inside = shorter.length() >= 4
                && (shorter.letters() & ~longer.letters()) == 0
                && longer.text().contains(shorter.key());
        return inside ? 0.3f + 0.4f * shorter.length() / longer.length() : 0;
    }
}
