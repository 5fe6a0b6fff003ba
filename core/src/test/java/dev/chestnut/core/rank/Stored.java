package dev.chestnut.core.rank;

import dev.chestnut.api.Schema;
import dev.chestnut.api.Verdict;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.List;
import java.util.Set;

/** A few values, ranked by their spelling with the bundled weights. */
record Stored(List<String> texts, List<List<String>> synonyms) {
    /** Scoring asks nothing of the indexes when the query has no vector. */
    static final ValueMatcher MATCHER = new ValueMatcher.Factory(null, Ranker.bundled()).over(null, null);

    static Stored of(String... texts) {
        return new Stored(List.of(texts), List.of());
    }

    static IndexValue value(String text) {
        return new IndexValue("name", List.of(text));
    }

    Stored withSynonyms(String... group) {
        return new Stored(texts, List.of(List.of(group)));
    }

    QueryText query(String text) {
        Schema schema = new Schema("names", "", List.of(), List.of(), List.of(), synonyms, false);
        TableId id = new TableId("tenant", "collection", "names", 1);
        return MATCHER.query(
                new Table(id, 1, 1, schema, List.of(), List.of(), Set.of(), Set.of(), null, null), text, null);
    }

    List<Scored> rank(String query) {
        return MATCHER.score(query(query), texts.stream().map(Stored::value).toList());
    }

    String best(String query) {
        return rank(query).getFirst().value().text();
    }

    Verdict verdict(String query) {
        List<Scored> ranked = rank(query);
        return Judgement.of(
                        ranked.getFirst().score(),
                        ranked.size() > 1 ? ranked.get(1).score() : 0)
                .verdict();
    }
}
