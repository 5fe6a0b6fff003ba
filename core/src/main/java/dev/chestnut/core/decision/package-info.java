/** What people have decided about rows: how it is stored, and how it is found for an input. */
package dev.chestnut.core.decision;
