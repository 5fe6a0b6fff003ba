/** Turns loads, writes and deletes into stamped batches for the pipeline. */
package dev.chestnut.core.write;
