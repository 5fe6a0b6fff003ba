package dev.chestnut.core.rank;

import dev.chestnut.core.model.Models;
import dev.chestnut.core.schema.TextKind;
import dev.chestnut.core.spi.SpellingReader;
import dev.chestnut.core.spi.VectorReader;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the values that a query may mean, and scores them. Safe for many threads. */
public final class ValueMatcher {
    /** How many candidates to ask of each index at first. */
    public static final int FIRST_DEPTH = 30;

    /** The keys of a whole text find few values that are worth having. */
    private static final int KEYED_DEPTH = 10;

    private static final int MAX_THESAURI = 64;

    private static final Comparator<IndexValue> BY_TEXT =
            Comparator.comparing(IndexValue::text).thenComparing(IndexValue::index);

    private final SpellingReader spelling;
    private final VectorReader vectors;
    private final Factory shared;

    /**
     * Values worth scoring, in no useful order. Some may be held by no row any more.
     *
     * @param more whether a greater depth may give others
     */
    public record Candidates(List<IndexValue> values, boolean more) {}

    /** Makes a matcher for each snapshot, and keeps what they can share. */
    public static final class Factory {
        private final Models models;
        private final Ranker ranker;
        private final Map<String, Float> backgrounds = new ConcurrentHashMap<>();
        private final Map<List<List<String>>, Thesaurus> thesauri = new ConcurrentHashMap<>();

        public Factory(Models models, Ranker ranker) {
            this.models = models;
            this.ranker = ranker;
        }

        public ValueMatcher over(SpellingReader spelling, VectorReader vectors) {
            return new ValueMatcher(spelling, vectors, this);
        }
    }

    private ValueMatcher(SpellingReader spelling, VectorReader vectors, Factory shared) {
        this.spelling = spelling;
        this.vectors = vectors;
        this.shared = shared;
    }

    /**
     * Prepares a text to be looked for in a table, with the synonyms of its schema.
     *
     * @param vector the text's vector from the table's model, or null to go by spelling alone
     */
    public QueryText query(Table table, String text, float @Nullable [] vector) {
        VectorSpace space = table.vectors();
        Meaning meaning = space == null || vector == null || TextKind.of(text).isIdentifier()
                ? null
                : new Meaning(space, vector, background(space));
        if (shared.thesauri.size() > MAX_THESAURI) {
            shared.thesauri.clear();
        }
        return new QueryText(
                table, text, shared.thesauri.computeIfAbsent(table.schema().synonyms(), Thesaurus::of), meaning);
    }

    /**
     * The nearest {@code depth} values by spelling, as many by meaning, and a few more by sound, initials and synonyms.
     *
     * @param indexes the storage names of the indexes to look in
     */
    public Candidates candidates(QueryText query, Set<String> indexes, int depth) {
        Set<IndexValue> values = new LinkedHashSet<>();
        boolean more = false;
        for (QueryText.Lookup lookup : query.lookups) {
            List<IndexValue> found = spelled(query, indexes, lookup.terms(), depth);
            more |= found.size() >= depth;
            values.addAll(found);
            values.addAll(spelled(query, indexes, lookup.keys(), Math.max(KEYED_DEPTH, depth / 3)));
        }
        Meaning meaning = query.meaning;
        if (meaning != null) {
            List<VectorReader.Neighbour> nearest = vectors.nearest(meaning.space(), indexes, meaning.vector(), depth);
            more |= nearest.size() >= depth;
            nearest.forEach(neighbour -> values.add(neighbour.value()));
        }
        return new Candidates(List.copyOf(values), more);
    }

    /**
     * Scores any values, stored or not, best first. One that has no vector is scored by its spelling. Of values with
     * equal scores the likelier comes first, so a caller that sorts them again should use a stable sort.
     */
    public List<Scored> score(QueryText query, Collection<IndexValue> values) {
        List<IndexValue> ordered = values.stream().sorted(BY_TEXT).toList();
        return shared.ranker.rank(examine(query, ordered)).stream()
                .map(ranked -> new Scored(ordered.get(ranked.text()), ranked.score(), ranked.fit()))
                .toList();
    }

    /** For each of the query's {@linkplain QueryText#words words}, how surely a text has it: from 0 for not to 1. */
    public double[] coverage(QueryText query, String text) {
        return query.coverage.get().of(text);
    }

    /**
     * Whether a text has every word of the query, allowing typos and short forms. Unlike a score, this depends on no
     * other value.
     */
    public boolean hasEveryWord(QueryText query, String text) {
        return query.coverage.get().isWhole(text);
    }

    /** Those of the query's {@linkplain QueryText#words words} that a text has nothing like, but for such as "hotel". */
    public List<String> lackedWords(QueryText query, String text) {
        return query.coverage.get().lackedBy(text);
    }

    /** Measures values without scoring them. */
    public Measurements examine(QueryText query, List<IndexValue> values) {
        return new Measurements(query, values, meanings(query, values));
    }

    /** Says in one line why a value fits, or doesn't. */
    public String explain(QueryText query, IndexValue value) {
        Meaning.Nearness nearness = meanings(query, List.of(value)).get(0);
        return Explanation.of(query, value.text(), nearness == null ? 0 : nearness.cosine());
    }

    private List<IndexValue> spelled(QueryText query, Set<String> indexes, List<String> terms, int limit) {
        return terms.isEmpty() ? List.of() : spelling.candidates(query.table.id(), indexes, terms, limit);
    }

    private Map<Integer, Meaning.Nearness> meanings(QueryText query, List<IndexValue> values) {
        Meaning meaning = query.meaning;
        if (meaning == null) {
            return Map.of();
        }
        Map<IndexValue, float[]> stored = vectors.get(meaning.space(), values);
        Map<Integer, float[]> byPosition = new LinkedHashMap<>();
        for (int i = 0; i < values.size(); i++) {
            float[] vector = stored.get(values.get(i));
            if (vector != null && values.get(i).wantsVector()) {
                byPosition.put(i, vector);
            }
        }
        return meaning.compare(byPosition);
    }

    private float background(VectorSpace space) {
        if (space.model().equals(shared.ranker.model())) {
            return Meaning.USUAL_BACKGROUND;
        }
        return shared.backgrounds.computeIfAbsent(
                space.model(), model -> Meaning.backgroundOf(shared.models.of(space)));
    }
}
