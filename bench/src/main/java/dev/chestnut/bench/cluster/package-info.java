/** Measures the cluster profile's writes. */
package dev.chestnut.bench.cluster;
