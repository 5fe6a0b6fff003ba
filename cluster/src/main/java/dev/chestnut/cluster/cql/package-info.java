/** Runs statements on Cassandra, with retries, batches and paging. It knows none of the tables. */
package dev.chestnut.cluster.cql;
