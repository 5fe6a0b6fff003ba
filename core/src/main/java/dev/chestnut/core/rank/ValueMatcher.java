package dev.chestnut.core.rank;

import dev.chestnut.core.engine.Models;
import dev.chestnut.core.port.SpellingIndex;
import dev.chestnut.core.port.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.VectorSpace;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the values that a query may mean, and scores them. Safe for many threads. */
public final class ValueMatcher {
    /** How many candidates to ask of each index at first. */
    public static final int FIRST_DEPTH = 30;

    private final SpellingIndex spelling;
    private final VectorIndex vectors;
    private final Ranker ranker;

    /**
     * Values worth scoring, in no useful order. Some may be held by no row any more.
     *
     * @param more whether a greater depth may give others
     */
    public record Candidates(List<IndexValue> values, boolean more) {}

    @SuppressWarnings("UnusedVariable")
    public ValueMatcher(SpellingIndex spelling, VectorIndex vectors, Models models, Ranker ranker) {
        this.spelling = spelling;
        this.vectors = vectors;
        this.ranker = ranker;
    }

    /**
     * Prepares a text to be looked for in a table, with the synonyms of its schema.
     *
     * @param vector the text's vector from the table's model, or null to go by spelling alone
     */
    public Query query(Table table, String text, float @Nullable [] vector) {
        return new Query(table, text, vector);
    }

    /**
     * The nearest {@code depth} values by spelling and as many by meaning.
     *
     * @param indexes the storage names of the indexes to look in
     */
    public Candidates candidates(Query query, Set<String> indexes, int depth) {
        Set<IndexValue> values =
                new LinkedHashSet<>(spelling.candidates(query.table.id(), indexes, query.terms, depth));
        boolean more = values.size() >= depth;
        VectorSpace space = query.table.vectors();
        if (space != null && query.vector != null) {
            List<VectorIndex.Neighbour> nearest = vectors.nearest(space, indexes, query.vector, depth);
            nearest.forEach(neighbour -> values.add(neighbour.value()));
            more |= nearest.size() >= depth;
        }
        return new Candidates(List.copyOf(values), more);
    }

    /** Scores any values, stored or not, best first. One that has no vector is scored by its spelling. */
    public List<Scored> score(Query query, Collection<IndexValue> values) {
        VectorSpace space = query.table.vectors();
        Map<IndexValue, float[]> known = space == null || query.vector == null ? Map.of() : vectors.get(space, values);
        return values.stream()
                .map(value -> {
                    double fit = ranker.fit(query, value.text(), cosine(query.vector, known.get(value)));
                    return new Scored(value, fit, fit);
                })
                .sorted(Comparator.comparingDouble(Scored::score)
                        .reversed()
                        .thenComparing(scored -> scored.value().text()))
                .toList();
    }

    /** The {@linkplain Scored#fit fit} of one text, by its spelling. */
    public double score(Query query, String text) {
        return ranker.fit(query, text, Double.NaN);
    }

    /** Says in a few words why a value fits, or doesn't. */
    public String explain(Query query, IndexValue value) {
        return value.text().equalsIgnoreCase(query.text) ? "same text" : "by spelling and meaning";
    }

    private static double cosine(float @Nullable [] query, float @Nullable [] value) {
        if (query == null || value == null) {
            return Double.NaN;
        }
        float sum = 0;
        for (int i = 0; i < query.length; i++) {
            sum += query[i] * value[i];
        }
        return sum;
    }
}
