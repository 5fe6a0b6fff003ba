/** The cluster profile: the ports over Cassandra, Qdrant and Pulsar. {@code docs/cluster.md} gives the design. */
package dev.chestnut.cluster;
