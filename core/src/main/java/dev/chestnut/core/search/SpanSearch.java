package dev.chestnut.core.search;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Comparators;
import com.google.common.collect.ListMultimap;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.Question;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.candidate.WordHolders;
import dev.chestnut.core.rank.QueryText;
import dev.chestnut.core.rank.Scored;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds rows whose fields have more of a query's words between them than any one value has: "acme red kettle" over
 * brand, colour and title.
 *
 * <p>A row with every word has the rarest, so the rows of that word are read. Each is reduced to the fewest
 * fields that have its words, and those fields, joined, are scored as one value. Sets of words are bit masks.
 */
final class SpanSearch {
    /** A longer query is a sentence or a whole title, not a few words picked from a row. */
    private static final int MOST_WORDS = 24;

    /** A row with every word is worth a look, however much else its fields hold. */
    private static final double WITH_EVERY_WORD = 2 * Scores.PLAUSIBLE;

    private static final int FIRST_DEPTH = 64;
    private static final int DEEPEST = 16_384;
    private static final int GROWTH = 4;
    private static final int MOST_ROWS = 100_000;

    private static final int FEW_ROWS = 2000;

    private static final int VALUES_COMPARED = 30;
    private static final int ROWS_OF_EACH_BEST = 20;
    private static final int LEAST_SCORED = 100;

    /** One field of a row, and the query's words that it has. */
    private record Part(Column column, String text, int words) {}

    /** @param parts in the order of the query's words */
    private record Span(List<Part> parts, int words) {
        String text() {
            return parts.stream().map(Part::text).collect(Collectors.joining(" "));
        }

        int length() {
            return parts.stream().mapToInt(part -> part.text().length()).sum();
        }
    }

    private final FilteredRows view;
    private final ValueMatcher matcher;
    private final List<Index> indexes;
    private final Question question;
    private final List<String> words;
    private final Map<String, Integer> wordsByText = new HashMap<>();
    private final Map<Span, List<String>> idsBySpan = new LinkedHashMap<>();
    private final Set<String> idsRead = new HashSet<>();

    SpanSearch(FilteredRows view, List<Index> indexes, Question question) {
        this.view = view;
        this.matcher = view.context().matcher();
        this.indexes = indexes.stream()
                .filter(index -> index.fuzzy() && index.columns().size() == 1)
                .toList();
        this.question = question;
        this.words = question.query().words();
    }

    /** @param singles the table's values, best first */
    List<Hit> addTo(List<Hit> singles, int limit) {
        double bestSingle = singles.isEmpty() ? 0 : singles.getFirst().score();
        if (indexes.size() < 2 || words.size() < 2 || bestSingle > Scores.BEST_INEXACT) {
            return singles;
        }
        List<Hit> hits = new ArrayList<>();
        for (Hit single : singles) {
            boolean doubted = single.score() > Scores.BEST_IN_DOUBT && lacksAWord(single, singles);
            hits.add(doubted ? single.scoringAtMost(Scores.BEST_IN_DOUBT) : single);
        }
        if (words.size() <= MOST_WORDS) {
            hits.addAll(find(singles, limit));
        }
        return hits;
    }

    /**
     * Where there are several fields, a word that a value lacks was likely meant for another of them, as "london" is in
     * "john smith london". A stray number or a pair of letters is taken for one only if some other field has it.
     */
    private boolean lacksAWord(Hit hit, List<Hit> singles) {
        for (String word : matcher.lackedWords(question.query(), hit.value().text())) {
            int at = words.indexOf(word);
            if ((word.length() > 2 && Character.isLetter(word.charAt(0)))
                    || Character.isIdeographic(word.codePointAt(0))
                    || singles.stream()
                            .anyMatch(other ->
                                    !other.index().equals(hit.index()) && (wordsIn(other.value()) & 1 << at) != 0)) {
                return true;
            }
        }
        return false;
    }

    private List<Hit> find(List<Hit> singles, int limit) {
        int mostInOne = 1;
        for (Hit single : singles.subList(0, Math.min(singles.size(), VALUES_COMPARED))) {
            mostInOne = Math.max(mostInOne, Integer.bitCount(wordsIn(single.value())));
            if (mostInOne == words.size()) {
                return List.of();
            }
        }
        readBest(singles, mostInOne);
        gather(mostInOne);
        Comparator<Span> likeliest = Comparator.<Span>comparingInt(span -> -Integer.bitCount(span.words()))
                .thenComparingInt(Span::length)
                .thenComparing(Span::text);
        List<Span> spans =
                idsBySpan.keySet().stream().collect(Comparators.least(Math.max(limit, LEAST_SCORED), likeliest));
        return spans.isEmpty() ? List.of() : score(spans);
    }

    /** @param spans those with most words first */
    private List<Hit> score(List<Span> spans) {
        boolean whole = isWhole(spans.getFirst());
        ListMultimap<IndexValue, Span> byText = ArrayListMultimap.create();
        spans.stream()
                .filter(span -> isWhole(span) == whole)
                .forEach(span -> byText.put(new IndexValue("", List.of(span.text())), span));
        QueryText bySpelling = matcher.query(view.table(), question.text(), null);
        List<Scored> ranked = matcher.score(bySpelling, byText.keySet());
        Scored best = ranked.getFirst();
        // Rows that each have every word and more besides give no ground to choose among them.
        boolean tie = whole
                && ranked.size() > 1
                && !matcher.hasEveryWord(
                        matcher.query(view.table(), best.value().text(), null), question.text());
        List<Hit> hits = new ArrayList<>();
        for (Scored scored : ranked) {
            double score = tie ? Math.min(best.score(), Scores.LIKELY) : Math.min(scored.score(), Scores.BEST_INEXACT);
            double bounded = whole ? Math.max(score, WITH_EVERY_WORD) : Math.min(score, Scores.BEST_IN_DOUBT);
            byText.get(scored.value()).forEach(span -> hits.add(hit(span, bounded)));
        }
        return hits;
    }

    private boolean isWhole(Span span) {
        return Integer.bitCount(span.words()) == words.size();
    }

    /** A misspelled word may not lead to its own values, though it is recognised in a row that the others found. */
    private void readBest(List<Hit> singles, int mostInOne) {
        singles.stream()
                .limit(VALUES_COMPARED)
                .filter(single -> Integer.bitCount(wordsIn(single.value())) == mostInOne)
                .flatMap(single -> single.firstRows(ROWS_OF_EACH_BEST).stream())
                .forEach(row -> note(row, mostInOne));
    }

    private void gather(int mostInOne) {
        PriorityQueue<WordHolders> rarestFirst = new PriorityQueue<>(
                Comparator.comparingLong(SpanSearch::likelyRows).thenComparingInt(WordHolders::word));
        for (int word = 0; word < words.size(); word++) {
            WordHolders found = holders(word, FIRST_DEPTH);
            if (found.rows() > 0) {
                rarestFirst.add(found);
            }
        }
        int findable = rarestFirst.size();
        if (findable <= mostInOne) {
            return;
        }
        WordHolders rarest = takeRarest(rarestFirst, MOST_ROWS);
        if (!read(rarest, mostInOne) || !rarest.whole()) {
            view.warnings()
                    .add("Each word is in so many rows of \"%s\" that only %s were checked for having them all."
                                    .formatted(view.table().name(), Warnings.number(idsRead.size()))
                            + " Add a rarer word or a filter.");
        }
        boolean allFound = idsBySpan.keySet().stream().anyMatch(span -> Integer.bitCount(span.words()) >= findable);
        // The rarest word may be a stray one, so the next rarest is tried too if that is cheap.
        if (!allFound && findable - 1 > mostInOne) {
            WordHolders next = takeRarest(rarestFirst, FEW_ROWS);
            if (next.rows() <= FEW_ROWS) {
                read(next, mostInOne);
            }
        }
    }

    private static long likelyRows(WordHolders word) {
        return word.whole() ? word.rows() : word.rows() * GROWTH;
    }

    /** A word's count is only a floor until all of its values are known, so the seeming rarest is looked at deeper. */
    private WordHolders takeRarest(PriorityQueue<WordHolders> rarestFirst, int mostRows) {
        WordHolders rarest = rarestFirst.remove();
        while (!rarest.whole() && rarest.depth() < DEEPEST && rarest.rows() <= mostRows) {
            rarest = holders(rarest.word(), rarest.depth() * GROWTH);
            // Reading a few rows is cheaper than making sure that no word has fewer.
            if (rarest.rows() > FEW_ROWS) {
                rarestFirst.add(rarest);
                rarest = rarestFirst.remove();
            }
        }
        return rarest;
    }

    private WordHolders holders(int word, int depth) {
        Question alone = view.context().questions(view.warnings()).bySpelling(view.table(), words.get(word));
        return WordHolders.find(view, indexes, word, alone, value -> (wordsIn(value) & (1 << word)) != 0, depth);
    }

    /** Returns false if the cap on rows stopped it. */
    private boolean read(WordHolders word, int mostInOne) {
        for (WordHolders.Holder holder : word.holders()) {
            try (Stream<Row> stream = holder.source().rows(holder.value())) {
                for (Iterator<Row> rows = stream.iterator(); rows.hasNext(); ) {
                    if (idsRead.size() >= MOST_ROWS) {
                        return false;
                    }
                    note(rows.next(), mostInOne);
                }
            }
        }
        return true;
    }

    private void note(Row row, int mostInOne) {
        if (!idsRead.add(row.id())) {
            return;
        }
        Span span = spanOf(row);
        if (span.parts().size() > 1 && Integer.bitCount(span.words()) > mostInOne) {
            idsBySpan.computeIfAbsent(span, unseen -> new ArrayList<>(1)).add(row.id());
        }
    }

    /** Takes the field that adds most words, the shortest of equals, until none adds any. */
    private Span spanOf(Row row) {
        List<Part> left = new ArrayList<>();
        for (Index index : indexes) {
            IndexValue value = index.valueOf(row);
            if (value != null && wordsIn(value) != 0) {
                left.add(new Part(index.columns().getFirst(), value.text(), wordsIn(value)));
            }
        }
        List<Part> taken = new ArrayList<>();
        int found = 0;
        while (!left.isEmpty()) {
            int missing = ~found;
            left.sort(Comparator.<Part>comparingInt(part -> -Integer.bitCount(part.words() & missing))
                    .thenComparingInt(part -> part.text().length()));
            Part next = left.removeFirst();
            if ((next.words() & missing) != 0) {
                taken.add(next);
                found |= next.words();
            }
        }
        taken.sort(Comparator.comparingInt(part -> Integer.numberOfTrailingZeros(part.words())));
        return new Span(taken, found);
    }

    private int wordsIn(IndexValue value) {
        return wordsByText.computeIfAbsent(value.text(), text -> {
            double[] coverage = matcher.coverage(question.query(), text);
            int present = 0;
            for (int word = 0; word < coverage.length; word++) {
                present |= coverage[word] > 0 ? 1 << word : 0;
            }
            return present;
        });
    }

    private Hit hit(Span span, double score) {
        List<Part> byName = span.parts().stream()
                .sorted(Comparator.comparing(part -> part.column().name()))
                .toList();
        Index index = Index.madeUp(byName.stream().map(Part::column).toList());
        IndexValue value =
                new IndexValue(index.storage(), byName.stream().map(Part::text).toList());
        List<String> ids = Objects.requireNonNull(idsBySpan.get(span));
        ids.sort(Values::compareText);
        return new Hit(
                view.table(),
                index,
                new Scored(value, score, score),
                isWhole(span),
                () -> isWhole(span),
                () -> view.get(ids).filter(row -> value.equals(index.valueOf(row))),
                ids::size,
                () -> explain(span));
    }

    private String explain(Span span) {
        List<String> places = new ArrayList<>();
        for (Part part : span.parts()) {
            String found = IntStream.range(0, words.size())
                    .filter(word -> (part.words() & (1 << word)) != 0)
                    .mapToObj(words::get)
                    .collect(Collectors.joining(" "));
            places.add("\"" + found + "\" in " + part.column().name());
        }
        String lacked = IntStream.range(0, words.size())
                .filter(word -> (span.words() & (1 << word)) == 0)
                .mapToObj(words::get)
                .collect(Collectors.joining(", "));
        return String.join(", ", places) + (lacked.isEmpty() ? "" : "; lacks " + lacked);
    }
}
