/** Tables and rows as the engine and the stores see them. */
package dev.chestnut.core.table;
