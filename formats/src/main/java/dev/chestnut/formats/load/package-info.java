/**
 * Loads files into a table. Every file is surveyed in full, the schema is planned from the surveys, and only then are
 * rows stored, in a second pass. A pass between the two is made only where the survey can't vouch for every row, and
 * more only where stored rows could be lost or doubled.
 */
package dev.chestnut.formats.load;
