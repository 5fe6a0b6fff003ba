package dev.chestnut.core.decision;

import dev.chestnut.core.table.Row;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the decisions about one input come to.
 *
 * @param chosen the row that it is, or none. There are several only where rows without a key are equal
 * @param refused the ids of the rows that it is not
 */
public record Answer(List<Row> chosen, Set<String> refused) {
    public static final Answer NONE = new Answer(List.of(), Set.of());

    /** Why a chosen row matched. */
    public static final String EXPLANATION = "a decision settled it";

    /**
     * @param decisions the first has the last word
     * @param eligible whether the call may give a row at all. Decisions about other rows are passed over
     */
    public static Answer of(List<StoredDecision> decisions, NamedRows named, Predicate<Row> eligible) {
        List<Row> chosen = List.of();
        Set<String> refused = new HashSet<>();
        for (StoredDecision decision : decisions) {
            List<Row> rows = named.get(decision.row()).stream()
                    .filter(row -> eligible.test(row) && !refused.contains(row.id()))
                    .toList();
            if (!decision.same()) {
                rows.forEach(row -> refused.add(row.id()));
            } else if (chosen.isEmpty()) {
                chosen = rows;
            }
        }
        chosen.forEach(row -> refused.remove(row.id()));
        return chosen.isEmpty() && refused.isEmpty() ? NONE : new Answer(chosen, refused);
    }

    public boolean isEmpty() {
        return chosen.isEmpty() && refused.isEmpty();
    }

    public boolean chooses(String id) {
        return chosen.stream().anyMatch(row -> row.id().equals(id));
    }
}
