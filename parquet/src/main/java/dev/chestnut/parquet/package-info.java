/** Reads and writes Parquet. It is optional for an embedded store. */
package dev.chestnut.parquet;
