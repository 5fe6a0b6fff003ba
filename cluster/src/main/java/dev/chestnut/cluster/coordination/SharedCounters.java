package dev.chestnut.cluster.coordination;

import com.datastax.oss.driver.api.core.cql.Row;
import dev.chestnut.cluster.cql.Cql;
import org.jspecify.annotations.Nullable;

/** Numbers that only grow, which any number of processes can raise without a transaction. */
public final class SharedCounters {
    private final Cql cql;
    private final String marks;
    private final String changes;

    SharedCounters(Cql cql, String keyspace) {
        this.cql = cql;
        this.marks = Cql.table(keyspace, "marks");
        this.changes = Cql.table(keyspace, "changes");
    }

    /** The highest that a subject's mark was raised to, or 0. */
    public long mark(String subject) {
        return number(cql.one("SELECT mark FROM " + marks + " WHERE subject = ?", subject));
    }

    /** Raises a high-water mark. The value is also the write's timestamp, so the highest wins in any order. */
    public void raise(String subject, long mark) {
        cql.run("UPDATE " + marks + " USING TIMESTAMP ? SET mark = ? WHERE subject = ?", mark, mark, subject);
    }

    /** A number that differs after each {@link #noteChange}. A retry may count twice, so it is not an exact count. */
    public long changes(String subject) {
        return number(cql.one("SELECT changes FROM " + changes + " WHERE subject = ?", subject));
    }

    public void noteChange(String subject) {
        cql.run("UPDATE " + changes + " SET changes = changes + 1 WHERE subject = ?", subject);
    }

    private static long number(@Nullable Row row) {
        return row == null ? 0 : row.getLong(0);
    }
}
