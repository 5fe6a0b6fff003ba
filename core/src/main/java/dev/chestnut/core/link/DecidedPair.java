package dev.chestnut.core.link;

import dev.chestnut.core.decision.NamedRows;
import dev.chestnut.core.decision.StoredDecision;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A decision about two stored rows, by their places in a {@link LinkTable}. */
record DecidedPair(int row, int other, boolean same) {

    /** In the order of the decisions. Those about rows that are gone or filtered out are left out. */
    static List<DecidedPair> of(List<StoredDecision> decisions, NamedRows named, LinkTable linked) {
        List<DecidedPair> pairs = new ArrayList<>();
        for (StoredDecision decision : decisions) {
            List<Integer> rows = places(decision.row(), named, linked);
            List<Integer> others = places(Objects.requireNonNull(decision.other()), named, linked);
            if (rows.isEmpty() || others.isEmpty()) {
                continue;
            }
            // Equal rows without a key share a name, so they are decided as one.
            pairs.add(new DecidedPair(rows.getFirst(), others.getFirst(), decision.same()));
            for (List<Integer> equal : List.of(rows, others)) {
                equal.stream().skip(1).forEach(row -> pairs.add(new DecidedPair(equal.getFirst(), row, true)));
            }
        }
        return pairs;
    }

    private static List<Integer> places(Map<String, String> name, NamedRows named, LinkTable linked) {
        return named.get(name).stream()
                .map(row -> linked.placeOf(row.id()))
                .filter(place -> place >= 0)
                .toList();
    }
}
