/** The snapshot through which every query, search, match and export reaches data. */
package dev.chestnut.core.read;
