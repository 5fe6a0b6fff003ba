/** Learns the matcher's weights from tasks, with the product's own indexes and signals. */
package dev.chestnut.bench.train;
