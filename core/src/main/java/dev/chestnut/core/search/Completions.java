package dev.chestnut.core.search;

import com.google.common.collect.Lists;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.PackedTexts;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of one index by their words, held in memory. Values are numbered commonest first, and then shortest first,
 * so the best of any set of them are its lowest numbers. It never changes.
 */
final class Completions {
    static final Completions NONE = new Completions(Index.madeUp(List.of()), Stream.empty());

    /** About what a value and its words take while they are gathered, beside their text. */
    private static final int BYTES_TO_GATHER = 220;

    private static final int BYTES_PER_WORD = 160;

    /**
     * A value that has every typed word.
     *
     * @param rowId of a row that holds it
     * @param leads whether it starts with the first typed word
     */
    record Completion(String text, String rowId, int typos, int rows, boolean leads) {
        static final Comparator<Completion> BEST_FIRST = Comparator.comparingInt(Completion::typos)
                .thenComparingInt(found -> -found.rows())
                .thenComparing(found -> !found.leads())
                .thenComparingInt(found -> found.text().length());
    }

    private static final class Tally {
        final String text;
        final String rowId;

        /** Kept here, so that sorting seldom has to fetch the text. */
        final int length;

        int rows;

        Tally(String text, String rowId) {
            this.text = text;
            this.rowId = rowId;
            this.length = text.length();
        }
    }

    private final PackedTexts texts;
    private final PackedTexts rowIds;
    private final int[] rowCounts;
    private final WordTrie words;

    /** For each word, the values that have it: twice a value's number, plus one where the word is its first. */
    private final int[][] postings;

    /** Reserves memory from the current call's budget while it reads. */
    Completions(Index index, Stream<Row> rows) {
        MemoryBudget.Reservation memory = MemoryBudget.current();
        List<Tally> values = tally(index, rows, memory);
        texts = PackedTexts.concat(List.of(Lists.transform(values, value -> value.text)));
        rowIds = PackedTexts.concat(List.of(Lists.transform(values, value -> value.rowId)));
        rowCounts = values.stream().mapToInt(value -> value.rows).toArray();
        Map<String, IntStream.Builder> holders = new HashMap<>();
        // Folding is slow, so it is done once for each way that a word is written.
        Map<String, IntStream.Builder> asWritten = new HashMap<>();
        Function<String, IntStream.Builder> holdersOf = word -> asWritten.computeIfAbsent(word, unseen -> {
            memory.reserve(BYTES_PER_WORD + 2 * Footprint.of(unseen));
            return holders.computeIfAbsent(TypedWord.fold(unseen), folded -> IntStream.builder());
        });
        for (int number = 0; number < values.size(); number++) {
            String text = values.get(number).text;
            Matcher word = TypedWord.WORD.matcher(text);
            for (int first = 1; word.find(); first = 0) {
                holdersOf.apply(word.group()).add(2 * number + first);
            }
            if (text.indexOf('-') >= 0) {
                Matcher compound = TypedWord.COMPOUND.matcher(text);
                for (int first = 1; compound.find(); first = 0) {
                    if (TypedWord.isHyphenated(compound.group())) {
                        holdersOf.apply(compound.group()).add(2 * number + first);
                    }
                }
            }
        }
        asWritten.clear();
        List<String> sorted = holders.keySet().stream().sorted().toList();
        words = new WordTrie(sorted);
        postings = sorted.stream()
                .map(folded ->
                        Objects.requireNonNull(holders.remove(folded)).build().toArray())
                .toArray(int[][]::new);
    }

    private static List<Tally> tally(Index index, Stream<Row> rows, MemoryBudget.Reservation memory) {
        Map<Object, Tally> tallies = new HashMap<>();
        rows.forEach(row -> {
            IndexValue value = index.valueOf(row);
            if (value != null) {
                tallies.computeIfAbsent(value.parts().size() == 1 ? value.text() : value, unseen -> {
                            memory.reserve(BYTES_TO_GATHER
                                    + 2L * (value.text().length() + row.id().length()));
                            return new Tally(value.text(), row.id());
                        })
                        .rows++;
            }
        });
        return tallies.values().parallelStream()
                .sorted(Comparator.<Tally>comparingInt(value -> -value.rows)
                        .thenComparingInt(value -> value.length)
                        .thenComparing(value -> value.text))
                .toList();
    }

    long bytes() {
        return texts.bytes()
                + rowIds.bytes()
                + words.bytes()
                + (long) Integer.BYTES * rowCounts.length
                + Stream.of(postings)
                        .mapToLong(holders -> (long) Integer.BYTES * (holders.length + 5))
                        .sum();
    }

    /** The best values, best first, but for some. There must be a typed word. */
    List<Completion> find(List<TypedWord> typed, int limit, Set<String> leftOut) {
        BitSet leading = new BitSet(rowCounts.length);
        BitSet[] byTypos = holdersOfAll(typed, leading);
        List<Completion> found = new ArrayList<>();
        IntPredicate wanted = number -> !leftOut.contains(texts.get(number));
        BitSet taken = new BitSet();
        for (int typos = 0; typos < byTypos.length && found.size() < limit; typos++) {
            BitSet others = byTypos[typos];
            others.andNot(taken);
            taken.or(others);
            BitSet leaders = (BitSet) others.clone();
            leaders.and(leading);
            others.andNot(leading);
            for (int number : IntStream.concat(
                            leaders.stream().filter(wanted).limit(limit),
                            others.stream().filter(wanted).limit(limit))
                    .toArray()) {
                found.add(new Completion(
                        texts.get(number), rowIds.get(number), typos, rowCounts[number], leading.get(number)));
            }
        }
        return found.stream().sorted(Completion.BEST_FIRST).limit(limit).toList();
    }

    /** At each place, the values that have every typed word with that many typos, or perhaps with fewer too. */
    private BitSet[] holdersOfAll(List<TypedWord> typed, BitSet leading) {
        // The same for the first word, for the first two, and so on.
        BitSet[][] upTo = new BitSet[typed.size()][];
        Arrays.setAll(upTo, place -> noHolders());
        for (int place = 0; place < typed.size(); place++) {
            int last = place;
            for (TypedWord reading : TypedWord.readingsAt(typed, place)) {
                if (place == 0) {
                    upTo[last++] = holders(reading, leading);
                } else if (!Stream.of(upTo[place - 1]).allMatch(BitSet::isEmpty)) {
                    addCommon(upTo[place - 1], holders(reading, null), upTo[last++]);
                }
            }
        }
        return upTo[typed.size() - 1];
    }

    /** Adds the values that are in both, under the sum of their typos. */
    private static void addCommon(BitSet[] earlier, BitSet[] next, BitSet[] both) {
        for (int total = 0; total <= TypedWord.MOST_TYPOS; total++) {
            for (int own = 0; own <= total; own++) {
                BitSet some = (BitSet) next[own].clone();
                some.and(earlier[total - own]);
                both[total].or(some);
            }
        }
    }

    private static BitSet[] noHolders() {
        BitSet[] byTypos = new BitSet[TypedWord.MOST_TYPOS + 1];
        Arrays.setAll(byTypos, typos -> new BitSet(0));
        return byTypos;
    }

    /** The values that have a word, by its typos. Those that start with it are added to {@code leading}. */
    private BitSet[] holders(TypedWord word, @Nullable BitSet leading) {
        BitSet[] byTypos = noHolders();
        for (WordTrie.Fit fit : words.find(word)) {
            if (byTypos[fit.typos()].size() < rowCounts.length) {
                byTypos[fit.typos()] = new BitSet(rowCounts.length);
            }
            for (int place = fit.from(); place < fit.to(); place++) {
                for (int posting : postings[place]) {
                    byTypos[fit.typos()].set(posting / 2);
                    if (leading != null && posting % 2 == 1) {
                        leading.set(posting / 2);
                    }
                }
            }
        }
        return byTypos;
    }
}
