package dev.chestnut.api;

/** How to match a file: how to read it, how to compare its rows, and the format of the result. */
public record MatchFileRequest(MatchRequest match, ReadOptions reading, FileFormat output) {}
