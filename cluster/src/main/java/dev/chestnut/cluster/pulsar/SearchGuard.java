package dev.chestnut.cluster.pulsar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.cluster.cassandra.Presence;
import dev.chestnut.cluster.cassandra.Registers;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;

/**
 * Keeps values findable although the stages don't wait for each other.
 *
 * <p>A batch may pass the spelling writer and the embedder long before its rows are stored. A sweep in between would
 * take its values for dead, and a backfill in between would miss its rows. Neither stops the workers. Instead, each
 * batch notes the state of its table's search when it is sent, and if that has changed by the time that the rows are
 * stored, the row writer sends their values round again.
 */
final class SearchGuard {
    private static final String SWEEPING = "sweeping";

    private final Registers registers;
    private final Presence presence;

    SearchGuard(Registers registers, Presence presence) {
        this.registers = registers;
        this.presence = presence;
    }

    /** Runs an action that removes values. */
    void sweep(TableId table, Runnable action) {
        String subject = subject(table);
        try (Presence.Hold unused = presence.hold(subject)) {
            registers.noteChange(subject);
            try {
                action.run();
            } finally {
                registers.noteChange(subject);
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
        long sweeps = registers.changes(subject(table.id()));
        return isSweeping(table.id()) ? SWEEPING : digest(table, sweeps);
    }

    /** Whether values that were sent in this state may be missing now. To be asked once their rows are stored. */
    boolean mayHaveLost(Table table, String sentIn) {
        // Read in the opposite order to state(), so that a sweep can't slip between the two readings.
        return !table.fuzzyIndexes().isEmpty()
                && (isSweeping(table.id()) || !sentIn.equals(digest(table, registers.changes(subject(table.id())))));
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
