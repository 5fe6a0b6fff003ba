package dev.chestnut.core.search;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A sorted list of words, in which a typed word is found despite its typos. It never changes.
 *
 * <p>There is a node for each prefix, and the nodes lie in arrays in the words' order, so a walk reads memory forwards.
 */
final class WordTrie {
    private static final int BYTES_PER_NODE = 11;

    /**
     * The words at some places of the list.
     *
     * @param length how many of their letters the typed word covers
     */
    record Fit(int from, int to, int typos, int length) {}

    private final char[] letters;
    private final byte[] depths;
    private final BitSet wholeWords = new BitSet();

    /** The first word that starts with each node's prefix. One more entry ends the list. */
    private final int[] firstWords;

    /** The next node that doesn't start with each node's prefix. */
    private final int[] ends;

    /** @param sorted distinct, and none longer than {@link TypedWord#LONGEST} */
    WordTrie(List<String> sorted) {
        int nodes = IntStream.range(0, sorted.size())
                .map(word -> sorted.get(word).length() - sharedWithLast(sorted, word))
                .sum();
        letters = new char[nodes];
        depths = new byte[nodes];
        ends = new int[nodes];
        firstWords = new int[nodes + 1];
        int node = 0;
        for (int word = 0; word < sorted.size(); word++) {
            String text = sorted.get(word);
            for (int at = sharedWithLast(sorted, word); at < text.length(); at++, node++) {
                letters[node] = text.charAt(at);
                depths[node] = (byte) (at + 1);
                firstWords[node] = word;
                wholeWords.set(node, at + 1 == text.length());
            }
        }
        firstWords[nodes] = sorted.size();
        for (node = nodes - 1; node >= 0; node--) {
            int end = node + 1;
            while (end < nodes && depths[end] > depths[node]) {
                end = ends[end];
            }
            ends[node] = end;
        }
    }

    long bytes() {
        return (long) BYTES_PER_NODE * letters.length;
    }

    /**
     * The words that a typed one may be. One word may be in several of the fits. Each letter adds a row to the
     * Damerau-Levenshtein table, and a branch is left once it has too many typos.
     */
    List<Fit> find(TypedWord word) {
        char[] typed = word.text().toCharArray();
        int[][] table = new int[typed.length + TypedWord.MOST_TYPOS + 2][typed.length + 1];
        table[0] = IntStream.rangeClosed(0, typed.length).toArray();
        char[] path = new char[table.length];
        // The most typos that are still of use below each depth.
        int[] allowed = new int[table.length];
        allowed[0] = word.allowedTypos();
        List<Fit> fits = new ArrayList<>();
        for (int node = 0; node < letters.length; ) {
            int depth = depths[node];
            path[depth] = letters[node];
            int least = fillRow(table, depth, typed, path);
            int typos = table[depth][typed.length];
            int most = allowed[depth - 1];
            if (typos <= most && word.isPrefix()) {
                fits.add(new Fit(firstWords[node], firstWords[ends[node]], typos, depth));
                // Longer prefixes of these same words count only if they fit better.
                most = typos - 1;
            } else if (typos <= most && wholeWords.get(node)) {
                fits.add(new Fit(firstWords[node], firstWords[node] + 1, typos, depth));
            }
            allowed[depth] = most;
            node = least <= most ? node + 1 : ends[node];
        }
        return fits;
    }

    /** Returns the least number in the row. */
    private static int fillRow(int[][] table, int depth, char[] typed, char[] path) {
        int[] row = table[depth];
        int[] above = table[depth - 1];
        char letter = path[depth];
        row[0] = depth;
        int least = depth;
        for (int i = 1; i < row.length; i++) {
            int typos = Math.min(Math.min(above[i], row[i - 1]) + 1, above[i - 1] + (typed[i - 1] == letter ? 0 : 1));
            if (i > 1 && depth > 1 && typed[i - 2] == letter && typed[i - 1] == path[depth - 1]) {
                typos = Math.min(typos, table[depth - 2][i - 2] + 1);
            }
            row[i] = typos;
            least = Math.min(least, typos);
        }
        return least;
    }

    private static int sharedWithLast(List<String> sorted, int word) {
        String last = word == 0 ? "" : sorted.get(word - 1);
        String text = sorted.get(word);
        int shared = 0;
        while (shared < last.length() && last.charAt(shared) == text.charAt(shared)) {
            shared++;
        }
        return shared;
    }
}
