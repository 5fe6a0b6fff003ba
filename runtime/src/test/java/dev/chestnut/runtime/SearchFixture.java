package dev.chestnut.runtime;

import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest.Pairing;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the tests of search and matching share. */
public abstract class SearchFixture extends EngineTest {

    /** Options that key a table by its field {@code id}. */
    protected static LoadOptions.Builder keyed() {
        return LoadOptions.builder().key(List.of("id"));
    }

    /** Options that give fuzzy indexes to just these fields. A comma makes a composite one. */
    protected static LoadOptions.Builder fuzzy(String... indexes) {
        return LoadOptions.builder()
                .indexes(Arrays.stream(indexes)
                        .map(index -> new IndexDefinition(List.of(index.split(",", -1)), true))
                        .toList());
    }

    /** A line for each number from 1. */
    protected static String lines(int count, IntFunction<String> line) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(n -> line.apply(n) + "\n")
                .collect(Collectors.joining());
    }

    /** A made-up word that is different for each number. */
    protected static String word(int number) {
        StringBuilder word = new StringBuilder();
        for (int rest = (number * 7919) % 216_000, i = 0; i < 3; i++, rest /= 60) {
            word.append("bdfgjkmnstvz".charAt(rest % 12)).append("aeiou".charAt(rest % 60 / 12));
        }
        return word.toString();
    }

    protected static List<String> texts(SearchResult result) {
        return texts(result.matches());
    }

    protected static List<String> texts(List<Match> matches) {
        return matches.stream().map(Match::text).toList();
    }

    protected static Match best(SearchResult result) {
        return result.matches().getFirst();
    }

    protected static Map<String, ?> where(String field, String operator, Object operand) {
        return Map.of(field, Map.of(operator, operand));
    }

    /** Pairings written as {@code column=field}. */
    protected static List<Pairing> pairings(String... pairs) {
        return Arrays.stream(pairs)
                .map(pair -> pair.split("=", -1))
                .map(pair -> new Pairing(pair[0], pair[1]))
                .toList();
    }

    protected SearchResult search(SearchRequest request) {
        return chestnut.search(SCOPE, request);
    }
}
