/**
 * Finds the schema that the start of a file fits, and the descriptor by which TrustGraph's loader imports it.
 *
 * <p>That loader reads the file itself, far more literally than a load does, and is never told of a rejected row. So a
 * sample is split here just as the loader will split it, and a dry run judges the rows. Whatever the loader would drop
 * or change is refused.
 */
package dev.chestnut.server.diagnosis;
