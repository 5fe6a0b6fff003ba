package dev.chestnut.core.query;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.read.MemoryBudget;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records how one read was answered, and stops it when its time is up. For one thread at a time. */
public final class Trace {
    private static final Duration FOREVER = Duration.ofNanos(Long.MAX_VALUE);

    private final long started;
    private final MemoryBudget.Reservation memory = MemoryBudget.current();
    private final long waitedBefore;
    private final Duration allowed;
    private final long allowedNanos;
    private final Set<String> warnings = new LinkedHashSet<>();
    private @Nullable Trace outer;
    private Plan plan = Plan.SCAN;
    private boolean settled;
    private long rowsRead;

    private Trace(long started, long waitedBefore, Duration allowed) {
        this.waitedBefore = waitedBefore;
        this.started = started;
        this.allowed = allowed;
        this.allowedNanos = allowed.toNanos();
    }

    public static Trace untimed() {
        return within(FOREVER);
    }

    /** Time spent waiting for memory is not counted. */
    public static Trace within(Duration allowed) {
        return new Trace(System.nanoTime(), MemoryBudget.current().waitedNanos(), allowed);
    }

    /** A trace for another read that has to end by the same time. */
    public Trace sibling() {
        return new Trace(started, waitedBefore, allowed);
    }

    /** A trace for a read on behalf of this one, which has its own plan and passes on its rows and warnings. */
    public Trace nested() {
        Trace nested = sibling();
        nested.outer = this;
        return nested;
    }

    /** Counts rows that were fetched from the store, and throws {@code LIMIT_EXCEEDED} once the time is up. */
    public void read(long rows) {
        if (outer != null) {
            outer.read(rows);
        }
        rowsRead += rows;
        long elapsed = System.nanoTime() - started;
        if (elapsed >= allowedNanos && elapsed - (memory.waitedNanos() - waitedBefore) >= allowedNanos) {
            String seconds = BigDecimal.valueOf(allowed.toMillis(), 3)
                    .stripTrailingZeros()
                    .toPlainString();
            String advice = plan.kind() == Plan.Kind.MATCHES
                    ? "Give the field of \"matches\" a fuzzy index, and raise min_score or add an exact condition on an"
                            + " indexed field."
                    : "Index the fields that it filters and sorts on, or export the rows.";
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The query was stopped at its limit of " + seconds + " seconds. " + advice);
        }
    }

    /** Adds a sentence that the user should read. Repeats are dropped. */
    public void warn(String sentence) {
        if (outer != null) {
            outer.warn(sentence);
        }
        warnings.add(sentence);
    }

    void planned(Plan plan) {
        this.plan = settled ? new Plan(this.plan.kind(), this.plan.indexes(), plan.sorted()) : plan;
    }

    /** Records a plan of which the reads made on its behalf change only whether it sorts. */
    void settle(Plan plan) {
        this.plan = plan;
        settled = true;
    }

    public Plan plan() {
        return plan;
    }

    public long rowsRead() {
        return rowsRead;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }
}
