package dev.chestnut.core.search;

import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.Suggestion;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.search.Completions.Completion;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Type-ahead. The spelling index knows neither prefixes nor how common a value is, so the first call reads the rows into
 * {@link Completions}, which are then kept up to date.
 */
public final class Suggester {
    private static final int MOST_SUGGESTIONS = 1_000;
    private static final int MOST_WORDS = 32;

    private record Found(Table table, Index index, Completion completion) {}

    private Suggester() {}

    public static List<Suggestion> suggest(Snapshot snapshot, SuggestRequest request) {
        Limits.requireRange("The limit", request.limit(), 1, MOST_SUGGESTIONS);
        List<TypedWord> typed = TypedWord.in(request.text());
        Limits.requireRange("The number of words", typed.size(), 0, MOST_WORDS);
        SearchRequest places = SearchRequest.of("")
                .withSchema(request.schema())
                .withIndex(request.index())
                .withWhere(request.where());
        List<Found> found = new ArrayList<>();
        for (Targets.Target target : Targets.of(snapshot, places, new Warnings())) {
            Table table = target.table();
            var unused = Filter.parse(table, request.where());
            for (Index index : typed.isEmpty() || !table.id().exists() ? List.<Index>of() : target.indexes()) {
                CurrentCompletions.of(snapshot, table, index, request.where())
                        .find(typed, request.limit())
                        .forEach(completion -> found.add(new Found(table, index, completion)));
            }
        }
        return found.stream()
                .sorted(Comparator.comparing(Found::completion, Completion.BEST_FIRST))
                .limit(request.limit())
                .flatMap(best -> present(snapshot, best, typed).stream())
                .toList();
    }

    /** Empty if the row has changed since the call began, as it can on a cluster. */
    private static Optional<Suggestion> present(Snapshot snapshot, Found found, List<TypedWord> typed) {
        Table table = found.table();
        for (Row row : snapshot.rows().get(table, List.of(found.completion().rowId()))) {
            IndexValue value = found.index().valueOf(row);
            List<Suggestion.Part> parts = value == null ? List.of() : parts(value.text(), typed);
            if (value != null && parts.stream().anyMatch(Suggestion.Part::marked)) {
                return Optional.of(new Suggestion(
                        table.name(),
                        found.index().name(),
                        found.index().partsByName(value),
                        value.text(),
                        Math.pow(0.5, found.completion().typos()),
                        found.completion().rows(),
                        List.of(MemoryBudget.current().reserveFor(table.present(row))),
                        parts));
            }
        }
        return Optional.empty();
    }

    private static List<Suggestion.Part> parts(String text, List<TypedWord> typed) {
        List<TypedWord> readings = IntStream.range(0, typed.size())
                .mapToObj(place -> TypedWord.readingsAt(typed, place))
                .flatMap(List::stream)
                .toList();
        BitSet marked = new BitSet();
        for (Pattern words : List.of(TypedWord.WORD, TypedWord.COMPOUND)) {
            for (Matcher word = words.matcher(text); word.find(); ) {
                WordTrie folded = new WordTrie(List.of(TypedWord.fold(word.group())));
                // Where the words of a compound were typed apart, its hyphens stay unmarked.
                List<TypedWord> tried = marked.get(word.start(), word.end()).isEmpty() ? readings : typed;
                int letters = tried.stream()
                        .flatMap(each -> folded.find(each).stream())
                        .mapToInt(WordTrie.Fit::length)
                        .max()
                        .orElse(0);
                // Folding changes lengths, so the end is found in the text as it is written.
                int end = word.start();
                while (end < word.end()
                        && TypedWord.fold(text.substring(word.start(), end)).length() < letters) {
                    end = text.offsetByCodePoints(end, 1);
                }
                marked.set(word.start(), end);
            }
        }
        List<Suggestion.Part> parts = new ArrayList<>();
        for (int start = 0, end; start < text.length(); start = end) {
            end = marked.get(start) ? marked.nextClearBit(start) : marked.nextSetBit(start);
            end = end < 0 ? text.length() : end;
            parts.add(new Suggestion.Part(text.substring(start, end), marked.get(start)));
        }
        return parts;
    }
}
