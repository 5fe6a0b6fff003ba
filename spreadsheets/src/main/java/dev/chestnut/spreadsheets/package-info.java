/** Reads .xls, .ods and HTML tables. It is optional for an embedded store. */
package dev.chestnut.spreadsheets;
