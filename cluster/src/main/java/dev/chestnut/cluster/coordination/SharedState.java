package dev.chestnut.cluster.coordination;

import dev.chestnut.cluster.cql.Cql;

/** One process's access to all the state of this package. Every part may be used by many threads. */
public record SharedState(
        SharedCounters counters, VersionClock versions, TicketStore tickets, Presence presence, CassandraLocks locks) {
    /** The keyspace must have its tables already. The caller closes {@link #presence} and {@link #locks}. */
    public static SharedState open(Cql cql, String keyspace) {
        SharedCounters counters = new SharedCounters(cql, keyspace);
        VersionClock versions = new VersionClock(counters);
        return new SharedState(
                counters,
                versions,
                new TicketStore(cql, keyspace, counters, versions),
                new Presence(cql, keyspace),
                new CassandraLocks(cql, keyspace));
    }
}
