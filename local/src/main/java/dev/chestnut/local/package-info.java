/** The embedded profile: RocksDB and Lucene in one folder, and the stages run in this process. */
package dev.chestnut.local;
