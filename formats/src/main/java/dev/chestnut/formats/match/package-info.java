/** Reconciles a file with a table: reads its rows, has them matched, and writes the results. */
package dev.chestnut.formats.match;
