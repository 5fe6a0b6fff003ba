package dev.chestnut.core.search;

import dev.chestnut.api.Match;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SearchResult;
import dev.chestnut.core.candidate.FilteredRows;
import dev.chestnut.core.candidate.SearchContext;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.decision.DecisionStore;
import dev.chestnut.core.model.Models;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.query.FuzzyLookup;
import dev.chestnut.core.query.Selector;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.ValueMatcher;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.List;

/** Every way to find rows by what was meant. Safe for many threads. */
public final class Searcher {
    private final Models models;
    private final DecisionStore decisions;
    private final ValueMatcher.Factory matchers;

    public Searcher(Models models, Ranker ranker, DecisionStore decisions) {
        this.decisions = decisions;
        this.models = models;
        this.matchers = new ValueMatcher.Factory(models, ranker);
    }

    private SearchContext context(Snapshot snapshot) {
        ValueMatcher matcher = matchers.over(snapshot.spelling(), snapshot.vectors());
        return new SearchContext(snapshot.rows(), new Selector(snapshot.rows()), snapshot.vectors(), matcher, models);
    }

    public SearchResult search(Snapshot snapshot, SearchRequest request) {
        return new TextSearch(context(snapshot), decisions, snapshot, request).run();
    }

    /** An unknown collection or schema has no matches, and is no error. */
    public List<Match> nearest(Snapshot snapshot, NearestRequest request) {
        return VectorSearch.run(context(snapshot), snapshot, request);
    }

    /** Fails, naming the nearest collection, if the snapshot's doesn't exist. */
    public static void requireCollection(Snapshot snapshot) {
        Targets.requireCollection(snapshot);
    }

    public FuzzyLookup fuzzyLookup() {
        return new RankedLookup(this::context, decisions);
    }

    /** @param same the fields that must equal an input row's cells */
    public FieldMatcher matcher(
            Snapshot snapshot, Table table, Column field, List<Column> same, MatchRequest request, Warnings warnings) {
        FilteredRows view = FilteredRows.of(
                context(snapshot), table, Filter.parse(table, request.where()), Trace.untimed(), warnings);
        return new FieldMatcher(snapshot, view, Targets.indexOn(table, field), new SameRows(view, same), request);
    }
}
