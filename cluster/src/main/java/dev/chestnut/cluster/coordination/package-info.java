/**
 * The state through which a cluster's processes coordinate: the clock for versions, the tickets of pending messages,
 * counters, presence and locks. It is kept in Cassandra, and used by both the row store and the pipeline.
 */
package dev.chestnut.cluster.coordination;
