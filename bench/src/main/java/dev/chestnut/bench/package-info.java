/** The commands of {@code scripts/bench}. */
package dev.chestnut.bench;
