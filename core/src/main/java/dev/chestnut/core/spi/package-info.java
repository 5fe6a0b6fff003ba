/**
 * What the engine needs of a profile. The contract suites in this module's test jar hold every implementation to the
 * same behaviour.
 *
 * <p>Every port is safe for many threads, every write is idempotent, and every failure is a
 * {@link dev.chestnut.api.ChestnutException}. A table that was never written to reads as empty.
 */
package dev.chestnut.core.spi;
