/** Rows, exact indexes, the catalog and the log of pending values, in one RocksDB. {@link StoreKeys} gives the layout. */
package dev.chestnut.local.rocks;
