/** Measures the speed of Chestnut's real commands beside PostgreSQL, Meilisearch and fastembed. */
package dev.chestnut.bench.peers;
