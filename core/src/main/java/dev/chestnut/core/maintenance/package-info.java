/** The work that follows writes and schema changes: backfills, sweeps, vectors and checks. */
package dev.chestnut.core.maintenance;
