package dev.chestnut.api;

import java.util.List;

/** A tenant's tables, sorted by collection and schema, and the rows that imports could not store. */
public record Status(List<TableStatus> tables, List<RejectedRows> rejected) {}
