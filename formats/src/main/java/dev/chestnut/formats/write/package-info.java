/** Writes rows in each format. */
package dev.chestnut.formats.write;
