package dev.chestnut.server.reconcile;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds a query's candidates in one table. Each query is asked alone, so the rest of its batch changes no answer. */
record Reconciler(Chestnut chestnut, Scope scope, Schema schema, Entities entities, Names names) {
    /** A lower score is only clutter. */
    private static final double LEAST_SCORE = 0.01;

    /** @param match whether a client may take it unseen */
    record Candidate(Entity entity, double score, boolean match) {}

    /** Best first. */
    List<Candidate> candidates(Query query) {
        if (!query.properties().isEmpty()) {
            return match(query);
        }
        if (query.text().isEmpty()) {
            return List.of();
        }
        List<Candidate> found =
                schema.indexes().stream().anyMatch(IndexDefinition::fuzzy) ? search(query) : match(query);
        if (found.stream().anyMatch(Candidate::match)) {
            return found;
        }
        // The text may be an id. It may also equal one by chance, so that is offered and never taken unseen.
        List<Candidate> all = new ArrayList<>();
        entities.byId(query.text()).ifPresent(entity -> all.add(new Candidate(entity, 1, false)));
        all.addAll(found);
        Set<String> seen = new HashSet<>();
        return all.stream()
                .filter(candidate -> seen.add(candidate.entity().id()))
                .limit(query.limit())
                .toList();
    }

    private List<Candidate> search(Query query) {
        SearchResult result = chestnut.search(
                scope,
                SearchRequest.of(query.text())
                        .withSchema(schema.name())
                        .withLimit(Math.max(query.limit(), SearchRequest.DEFAULT_LIMIT))
                        .withRows(query.limit() + 1));
        // A search's verdict is about a text, which several rows may hold, even in different fields. A decision picks
        // one.
        List<Match> meant = result.verdict() == Verdict.MATCHED
                ? result.matches().stream()
                        .filter(match -> isSameAnswer(match, result.matches().getFirst()))
                        .toList()
                : List.of();
        return identify(
                result.matches(), meant.stream().anyMatch(this::namesItsRow) ? meant : List.of(), query.limit());
    }

    /** A director is not his only film, nor a town its only airport. */
    private boolean namesItsRow(Match match) {
        return match.decided()
                || schema.indexes().stream()
                        .filter(index -> index.name().equals(match.indexName()))
                        .map(IndexDefinition::fields)
                        .anyMatch(fields -> fields.contains(names.field().name()) || fields.equals(schema.key()));
    }

    private static boolean isSameAnswer(Match match, Match best) {
        return match.decided() == best.decided() && match.text().equalsIgnoreCase(best.text());
    }

    private List<Candidate> match(Query query) {
        List<Match> found = new ArrayList<>();
        List<Match> meant = new ArrayList<>();
        for (Map<String, String> row : query.rows(names.field().name())) {
            MatchRequest request = MatchRequest.of(schema.name())
                    .withOn(row.keySet().stream()
                            .map(field -> new MatchRequest.Pairing(field, field))
                            .toList())
                    .withTop(query.limit())
                    .withKeepWeights(false);
            RowMatch result = chestnut.match(scope, request, List.of(row)).getFirst();
            found.addAll(result.matches());
            if (result.verdict() == Verdict.MATCHED) {
                meant.addAll(result.matches().stream().limit(1).toList());
            }
        }
        found.sort(Comparator.comparingDouble(Match::score).reversed());
        return identify(found, meant, query.limit());
    }

    /** The first row is a match if it is the only row of those that were {@code meant}. */
    private List<Candidate> identify(List<Match> found, List<Match> meant, int limit) {
        Map<Map<String, @Nullable Object>, Double> scores = new LinkedHashMap<>();
        found.stream()
                .filter(match -> match.score() >= LEAST_SCORE)
                .forEach(match -> match.rows().forEach(row -> scores.putIfAbsent(row, match.score())));
        Set<Map<String, @Nullable Object>> meantRows = new LinkedHashSet<>();
        meant.forEach(match -> meantRows.addAll(match.rows()));
        boolean oneIsMeant = meantRows.size() == 1 && meant.stream().allMatch(match -> match.rowCount() == 1);

        List<Candidate> candidates = new ArrayList<>();
        scores.forEach((row, score) -> {
            if (candidates.size() < limit) {
                for (Entity entity : entities.equalTo(row, limit - candidates.size())) {
                    candidates.add(new Candidate(
                            entity, score, oneIsMeant && candidates.isEmpty() && meantRows.contains(row)));
                }
            }
        });
        return candidates;
    }
}
