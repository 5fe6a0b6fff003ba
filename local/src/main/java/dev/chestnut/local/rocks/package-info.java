/** Rows, exact indexes, the catalog and the log of owed values, in one RocksDB. {@link StoreKeys} gives the layout. */
package dev.chestnut.local.rocks;
