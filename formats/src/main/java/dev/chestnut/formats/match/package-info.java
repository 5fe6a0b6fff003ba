/** Reconciles a file with a table, and a table with itself: reads the rows, has them linked, and writes the results. */
package dev.chestnut.formats.match;
