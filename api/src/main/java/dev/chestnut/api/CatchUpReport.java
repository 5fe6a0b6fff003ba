package dev.chestnut.api;

/** The pending work that was finished. */
public record CatchUpReport(long rowsBackfilled, long vectorsAdded) {}
