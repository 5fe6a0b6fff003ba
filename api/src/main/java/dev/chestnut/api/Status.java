package dev.chestnut.api;

import java.util.List;

/** A tenant's tables, sorted by collection and schema. */
public record Status(List<TableStatus> tables) {}
