package dev.chestnut.cluster.cql;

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
public final class Batches {
    private static final int MOST_STATEMENTS = 128;
    private static final int MOST_BYTES = 256 << 10;

    private final Map<Object, OpenBatch> open = new HashMap<>();
    private final List<Statement<?>> full = new ArrayList<>();

    private static final class OpenBatch {
        final List<BatchableStatement<?>> statements = new ArrayList<>();
        long bytes;
    }

    /** Adds a write. {@code partition} is anything that tells its partition from the others. */
    public void add(Object partition, BoundStatement write) {
        OpenBatch batch = open.computeIfAbsent(partition, key -> new OpenBatch());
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
    public void write(Cql cql) {
        open.values().forEach(this::seal);
        cql.all(full);
    }

    private void seal(OpenBatch batch) {
        full.add(BatchStatement.newInstance(BatchType.UNLOGGED, batch.statements));
    }
}
