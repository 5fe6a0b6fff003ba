package dev.chestnut.core.catalog;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The rows of one schema in one collection. */
final class TableRecord {
    long uid;

    /** Numbers generations, vector spaces and backfills, so that none is ever used twice. */
    int counter;

    GenerationRecord current = new GenerationRecord();

    /** The generation that a replacement is filling. */
    @Nullable
    GenerationRecord next;

    /** The schema that takes effect with {@link #next}, if the replacement changes it. */
    @Nullable
    SchemaRecord nextSchema;

    /** The definition that {@link #nextSchema} was derived from. */
    @Nullable
    String nextSchemaBase;

    @Nullable
    ModelRecord model;

    @Nullable
    ModelRecord nextModel;

    /** Whether spelling and vectors may hold values that no row does. The name is part of the storage format. */
    boolean sweepOwed;

    /** Held by the sweep under way. Cleared when another is scheduled, so that the older one can't mark it done. */
    @Nullable
    Long sweepTicket;

    static final class GenerationRecord {
        int number;

        @Nullable
        BackfillRecord backfill;
    }

    /** A pass over a generation's rows in id order, which files them in new indexes and sends their values on. */
    static final class BackfillRecord {
        int number;
        final Set<String> unfilled = new TreeSet<>();
        final Set<String> unspelled = new TreeSet<>();

        @Nullable
        String afterId;

        long rowsDone;
    }

    static final class ModelRecord {
        int number;
        String name = "";

        @Nullable
        String fingerprint;

        VectorSpace space(TableId table) {
            return new VectorSpace(table, number, name, fingerprint);
        }
    }

    void scheduleSweep() {
        sweepOwed = true;
        sweepTicket = null;
    }

    List<GenerationRecord> generations() {
        return next == null ? List.of(current) : List.of(current, next);
    }

    @Nullable
    GenerationRecord generation(int number) {
        return generations().stream()
                .filter(generation -> generation.number == number)
                .findFirst()
                .orElse(null);
    }

    List<VectorSpace> spaces(TableId id) {
        return Stream.of(model, nextModel)
                .filter(Objects::nonNull)
                .map(record -> record.space(id))
                .toList();
    }

    /** Starts a generation's backfill again from the first row, keeping what it was already filling. */
    @CanIgnoreReturnValue
    BackfillRecord restartBackfill(GenerationRecord generation) {
        BackfillRecord backfill = Objects.requireNonNullElseGet(generation.backfill, BackfillRecord::new);
        backfill.number = ++counter;
        backfill.afterId = null;
        backfill.rowsDone = 0;
        generation.backfill = backfill;
        return backfill;
    }
}
