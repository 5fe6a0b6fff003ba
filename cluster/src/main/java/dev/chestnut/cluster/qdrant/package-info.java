/** Spellings and vectors in Qdrant. The layout is in docs/qdrant.md. */
package dev.chestnut.cluster.qdrant;
