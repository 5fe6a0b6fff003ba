package dev.chestnut.core.query;

import dev.chestnut.core.table.Row;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads through several index lookups on a store whose rows can {@linkplain RowReader#moves move} between them. It
 * returns no row twice, and misses none that stays among the values looked up. When rows have moved it looks again,
 * and if they keep moving it scans the table, where each row has one place.
 */
final class CheckedLookups implements RowIterator {
    private static final int ATTEMPTS = 3;
    private static final int FIRST_BATCH = 128;
    private static final long BATCH_BYTES = 4L << 20;

    /** Past this many ids, the rest of the rows come from a scan, which needs no more of them kept. */
    private static final int MOST_IDS = 250_000;

    private final Access access;
    private final Access.Source source;
    private final Set<String> returned = new HashSet<>();
    private final Deque<Row> checked = new ArrayDeque<>();
    private @Nullable String afterId;
    private RowIterator reading;
    private OptionalLong moves;
    private int attempts;
    private int batchRows = FIRST_BATCH;

    private CheckedLookups(Access access, Access.Source source, @Nullable String afterId, OptionalLong moves) {
        this.access = access;
        this.source = source;
        this.afterId = access.inIdOrder() ? afterId : null;
        this.moves = moves;
        this.reading = access.open(source, afterId);
    }

    /** As {@link Access#open}. The rows may include some that the access would not give, so the caller tests each. */
    static RowIterator open(Access access, Access.Source source, @Nullable String afterId) {
        boolean several = access instanceof Access.Union
                || (access instanceof Access.Lookup lookup && lookup.values().size() > 1);
        OptionalLong moves = several ? source.moves() : OptionalLong.empty();
        return moves.isEmpty() ? access.open(source, afterId) : new CheckedLookups(access, source, afterId, moves);
    }

    @Override
    public @Nullable Row next() {
        return access.inIdOrder() ? nextInOrder() : nextInAnyOrder();
    }

    /** A row that was missed would belong among those returned, so each batch is checked before any of it is. */
    private @Nullable Row nextInOrder() {
        while (checked.isEmpty() && !isScanning()) {
            long bytes = 0;
            for (Row row; checked.size() < batchRows && bytes < BATCH_BYTES && (row = reading.next()) != null; ) {
                checked.add(row);
                bytes += FirstItems.weigh(row);
            }
            if (!source.moves().equals(moves)) {
                checked.clear();
                readAgain();
            } else if (checked.isEmpty()) {
                return null;
            } else {
                afterId = checked.getLast().id();
                batchRows = Math.min(4 * batchRows, MOST_IDS);
            }
        }
        return checked.isEmpty() ? reading.next() : checked.poll();
    }

    private @Nullable Row nextInAnyOrder() {
        while (true) {
            if (returned.size() >= MOST_IDS && !isScanning()) {
                attempts = ATTEMPTS;
                readAgain();
            }
            Row row = reading.next();
            if (row == null) {
                if (isScanning() || source.moves().equals(moves)) {
                    return null;
                }
                readAgain();
            } else if (isScanning() ? !returned.contains(row.id()) : returned.add(row.id())) {
                return row;
            }
        }
    }

    private void readAgain() {
        reading.close();
        attempts++;
        moves = source.moves();
        reading = (isScanning() ? new Access.Scan() : access).open(source, afterId);
    }

    private boolean isScanning() {
        return attempts >= ATTEMPTS;
    }

    @Override
    public void close() {
        reading.close();
    }
}
