/** What filters, orders, cursors and aggregates mean, and how to answer them by reading few rows. */
package dev.chestnut.core.query;
