/** Rows, the catalog, and all else that a cluster's processes must agree on, in Cassandra. */
package dev.chestnut.cluster.cassandra;
