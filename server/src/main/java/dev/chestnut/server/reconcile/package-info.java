/** The Reconciliation Service API 0.2 of the W3C community group, which OpenRefine speaks. */
package dev.chestnut.server.reconcile;
