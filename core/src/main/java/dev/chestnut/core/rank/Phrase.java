package dev.chestnut.core.rank;

import dev.chestnut.core.rank.Lexicon.Topic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A query or a value, in the forms that they are compared in. It never changes. */
final class Phrase {
    private static final int MIN_CODE_LENGTH = 3;

    final List<Word> words;
    final Topic[] topics;
    private final Vocabulary.Entry[] entries;

    /** The words with nothing between them. */
    final String compact;

    /** As {@link #compact}, with the words in alphabetical order. */
    final String sorted;

    final String[] spokenWords;
    final String spoken;
    final String skeleton;

    /** Hashes, sorted and distinct. */
    final int[] trigrams;

    final int[] bigrams;

    /** The chunks that have a digit and may be a part number, without their punctuation. */
    final List<String> codes;

    Phrase(List<Word> written) {
        words = Lexicon.withBriefLegalForms(written);
        entries = new Vocabulary.Entry[words.size()];
        topics = new Topic[words.size()];
        spokenWords = new String[words.size()];
        String[] texts = new String[words.size()];
        for (int i = 0; i < texts.length; i++) {
            topics[i] = Topics.of(words, i);
            texts[i] = words.get(i).text();
            entries[i] = words.get(i).isLetters() ? Vocabulary.find(texts[i]) : Vocabulary.Entry.UNKNOWN;
            spokenWords[i] = Sounds.spoken(texts[i]);
        }
        compact = String.join("", texts);
        Arrays.sort(texts);
        sorted = String.join("", texts);
        spoken = String.join("", spokenWords);
        skeleton = Sounds.skeleton(spoken);
        String spaced = spaced(words);
        trigrams = grams(spaced, 3);
        bigrams = grams(spaced, 2);
        codes = codes(words);
    }

    int size() {
        return words.size();
    }

    Word word(int index) {
        return words.get(index);
    }

    Vocabulary.Entry entry(int index) {
        return entries[index];
    }

    /** Whether a word comes straight after digits, as a unit or a part of a code does. */
    boolean followsANumber(int index) {
        return index > 0 && words.get(index - 1).isDigits() && words.get(index).isLetters();
    }

    /** Whether a word is in one chunk with digits, as {@code KX} is in {@code KX-4410}. */
    boolean isInCode(int index) {
        return touchesDigits(index, index - 1) || touchesDigits(index, index + 1);
    }

    private boolean touchesDigits(int index, int beside) {
        return beside >= 0
                && beside < size()
                && word(beside).isDigits()
                && word(beside).chunk() == word(index).chunk();
    }

    boolean isFiller(int index) {
        return topics[index] == Topic.FILLER;
    }

    static boolean hasIdeographs(List<Word> words) {
        for (Word word : words) {
            if (word.kind() == Word.Kind.SIGN
                    && Character.isIdeographic(word.text().codePointAt(0))) {
                return true;
            }
        }
        return false;
    }

    /** The words between spaces, except within a chunk or a run of ideographs. */
    private static String spaced(List<Word> words) {
        StringBuilder spaced = new StringBuilder();
        Word last = null;
        for (Word word : words) {
            if (last == null || !joined(last, word)) {
                spaced.append(' ');
            }
            spaced.append(word.isDigits() ? word.key() : word.text());
            last = word;
        }
        return spaced.append(' ').toString();
    }

    private static boolean joined(Word first, Word second) {
        if (first.kind() == Word.Kind.SIGN || second.kind() == Word.Kind.SIGN) {
            return first.kind() == second.kind();
        }
        return first.chunk() == second.chunk() && first.kind() != second.kind();
    }

    static List<String> codes(List<Word> words) {
        List<String> codes = new ArrayList<>();
        for (int from = 0, to; from < words.size(); from = to) {
            boolean digits = false;
            for (to = from;
                    to < words.size()
                            && words.get(to).chunk() == words.get(from).chunk();
                    to++) {
                digits |= words.get(to).isDigits();
            }
            if (digits) {
                StringBuilder code = new StringBuilder();
                words.subList(from, to).forEach(word -> code.append(word.text()));
                if (code.length() > MIN_CODE_LENGTH || (code.length() == MIN_CODE_LENGTH && to - from > 1)) {
                    codes.add(code.toString());
                }
            }
        }
        return codes;
    }

    /** How many hashes two sorted sets share. */
    static int shared(int[] a, int[] b) {
        int count = 0;
        for (int i = 0, j = 0; i < a.length && j < b.length; ) {
            int order = Integer.compare(a[i], b[j]);
            count += order == 0 ? 1 : 0;
            i += order <= 0 ? 1 : 0;
            j += order >= 0 ? 1 : 0;
        }
        return count;
    }

    /** The n-grams that don't reach across a space. */
    static int[] grams(String spaced, int n) {
        int[] grams = new int[spaced.length()];
        int count = 0;
        for (int i = 0; i + n <= spaced.length(); i++) {
            if (n == 2 || spaced.charAt(i + 1) != ' ') {
                int hash = 0;
                for (int k = 0; k < n; k++) {
                    hash = hash * 65_599 + spaced.charAt(i + k);
                }
                grams[count++] = hash;
            }
        }
        Arrays.sort(grams, 0, count);
        int distinct = 0;
        for (int i = 0; i < count; i++) {
            if (i == 0 || grams[i] != grams[i - 1]) {
                grams[distinct++] = grams[i];
            }
        }
        return Arrays.copyOf(grams, distinct);
    }
}
