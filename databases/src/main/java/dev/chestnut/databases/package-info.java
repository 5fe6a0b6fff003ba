/** Reads a table or a query of SQLite, PostgreSQL or MySQL as the input of a load or a match. */
package dev.chestnut.databases;
