package dev.chestnut.api;

/**
 * A row that was not stored.
 *
 * @param position its line in a file, or its place in a request, from 1
 */
public record RejectedRow(long position, String reason) {}
