package dev.chestnut.api;

/** The owed work that was finished. */
public record CatchUpReport(long rowsBackfilled, long vectorsAdded) {}
