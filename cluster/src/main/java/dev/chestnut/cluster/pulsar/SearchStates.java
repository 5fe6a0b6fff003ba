package dev.chestnut.cluster.pulsar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.cluster.coordination.Presence;
import dev.chestnut.cluster.coordination.SharedCounters;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;

/**
 * Detects when a batch's values have to be indexed again, since the stages don't wait for each other.
 *
 * <p>A batch may pass the spelling writer and the embedder long before its rows are stored. A sweep in between would
 * remove its values as unused, and a backfill in between would miss its rows. Neither stops the workers. Instead, each
 * batch records its table's search state when it is sent. If that has changed by the time the rows are stored, the row
 * writer sends their values again.
 */
final class SearchStates {
    private static final String SWEEPING = "sweeping";

    private final SharedCounters counters;
    private final Presence presence;

    SearchStates(SharedCounters counters, Presence presence) {
        this.counters = counters;
        this.presence = presence;
    }

    /** Runs an action that removes values. */
    void sweep(TableId table, Runnable action) {
        String subject = subject(table);
        try (Presence.Hold unused = presence.hold(subject)) {
            counters.noteChange(subject);
            try {
                action.run();
            } finally {
                counters.noteChange(subject);
            }
        } finally {
            presence.settle(subject);
        }
    }

    /** Differs after a sweep, a new fuzzy index or a change of model. */
    String state(Table table) {
        if (table.fuzzyIndexes().isEmpty()) {
            return "";
        }
        long sweeps = counters.changes(subject(table.id()));
        return isSweeping(table.id()) ? SWEEPING : digest(table, sweeps);
    }

    /** Whether values that were sent in this state may be missing now. To be asked once their rows are stored. */
    boolean mayHaveLost(Table table, String sentIn) {
        // Read in the opposite order to state(), so that a sweep can't slip between the two readings.
        return !table.fuzzyIndexes().isEmpty()
                && (isSweeping(table.id()) || !sentIn.equals(digest(table, counters.changes(subject(table.id())))));
    }

    boolean isSweeping(TableId table) {
        return presence.isShown(subject(table));
    }

    private static String digest(Table table, long sweeps) {
        VectorSpace space = table.spaceToFill();
        List<String> indexes =
                table.fuzzyIndexes().stream().map(Index::storage).sorted().toList();
        return Hashing.murmur3_128()
                .hashString(Json.write(List.of(sweeps, space == null ? 0 : space.number(), indexes)), UTF_8)
                .toString();
    }

    private static String subject(TableId table) {
        return "sweeps/" + table.uid();
    }
}
