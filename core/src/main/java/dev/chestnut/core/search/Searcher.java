package dev.chestnut.core.search;

import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.core.engine.Models;
import dev.chestnut.core.engine.Snapshot;
import dev.chestnut.core.port.RowStore;
import dev.chestnut.core.port.SpellingIndex;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.schema.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Every way to find rows by what was meant. Safe for many threads. */
public final class Searcher {
    private final Stores stores;

    public Searcher(RowStore rows, SpellingIndex spelling, VectorIndex vectors, Models models, Ranker ranker) {
        ValueMatcher matcher = new ValueMatcher(spelling, vectors, models, ranker);
        this.stores = new Stores(rows, new Selector(rows), vectors, matcher, models);
    }

    public SearchResult search(Snapshot snapshot, SearchRequest request) {
        return new TextSearch(stores, snapshot, request).run();
    }

    /** An unknown collection or schema has no matches, and is no error. */
    public List<Match> nearest(Snapshot snapshot, NearestRequest request) {
        return VectorSearch.run(stores, snapshot, request);
    }

    public FuzzyLookup fuzzyLookup() {
        return new RankedLookup(stores);
    }

    /** For input that is too long to hold at once. The request is checked here, before any of it is read. */
    public RowMatcher matcher(Snapshot snapshot, MatchRequest request) {
        return new RowMatcher(stores, snapshot, request);
    }

    public List<RowMatch> match(Snapshot snapshot, MatchRequest request, List<Map<String, String>> rows) {
        RowMatcher matcher = matcher(snapshot, request);
        if (rows.isEmpty()) {
            return List.of();
        }
        if ((long) rows.size() * request.top() > Limits.REPLY) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The rows to match, times top, may be %s at most. Send fewer at a time, or match a file."
                            .formatted(Warnings.number(Limits.REPLY)));
        }
        Set<String> columns = new LinkedHashSet<>();
        rows.forEach(row -> columns.addAll(row.keySet()));
        List<String> on = columns(request.on(), columns);
        List<String> same = columns(request.same(), columns);
        List<RowMatch> matches = new ArrayList<>();
        for (List<Map<String, String>> batch : Lists.partition(rows, RowMatcher.BATCH_ROWS)) {
            List<RowMatcher.Result> results = matcher.match(batch.stream()
                    .map(row -> new RowMatcher.Cells(cells(row, on), cells(row, same)))
                    .toList());
            for (int i = 0; i < batch.size(); i++) {
                RowMatcher.Result result = results.get(i);
                matches.add(new RowMatch(
                        batch.get(i),
                        result.judgement().verdict(),
                        result.judgement().reason(),
                        result.rows().stream().map(matcher::present).toList()));
            }
        }
        return matches;
    }

    private static List<String> columns(List<MatchRequest.Pairing> pairings, Set<String> known) {
        List<String> names = pairings.stream().map(MatchRequest.Pairing::column).toList();
        for (String name : names) {
            if (!known.contains(name)) {
                throw new ChestnutException(
                        ErrorCode.INVALID_REQUEST,
                        "The input has no column \"%s\". %s".formatted(name, Suggestions.offer(name, known)));
            }
        }
        return names;
    }

    private static List<String> cells(Map<String, String> row, List<String> columns) {
        return columns.stream()
                .map(column -> Objects.requireNonNullElse(row.get(column), ""))
                .toList();
    }
}
