package dev.chestnut.cluster.cassandra;

import com.datastax.oss.driver.api.core.cql.BatchStatement;
import com.datastax.oss.driver.api.core.cql.BatchType;
import com.datastax.oss.driver.api.core.cql.BatchableStatement;
import com.datastax.oss.driver.api.core.cql.BoundStatement;
import com.datastax.oss.driver.api.core.cql.Statement;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gathers writes into batches of one partition each, which Cassandra takes as one write and has no small limit for. */
final class Batches {
    private static final int MOST_STATEMENTS = 128;
    private static final int MOST_BYTES = 256 << 10;

    private final Map<Object, Open> open = new HashMap<>();
    private final List<Statement<?>> full = new ArrayList<>();

    private static final class Open {
        final List<BatchableStatement<?>> statements = new ArrayList<>();
        long bytes;
    }

    /** Adds a write. {@code partition} is anything that tells its partition from the others. */
    void add(Object partition, BoundStatement write) {
        Open batch = open.computeIfAbsent(partition, key -> new Open());
        batch.statements.add(write);
        for (ByteBuffer value : write.getValues()) {
            batch.bytes += value.remaining();
        }
        if (batch.statements.size() == MOST_STATEMENTS || batch.bytes >= MOST_BYTES) {
            seal(batch);
            open.remove(partition);
        }
    }

    /** Writes all that was added, and returns when it is stored. */
    void write(Cql cql) {
        open.values().forEach(this::seal);
        cql.all(full);
    }

    private void seal(Open batch) {
        full.add(BatchStatement.newInstance(BatchType.UNLOGGED, batch.statements));
    }
}
