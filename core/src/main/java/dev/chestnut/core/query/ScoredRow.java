package dev.chestnut.core.query;

import dev.chestnut.core.table.Row;

/** A row, and how well it fits what was asked, from 0 to 1. */
public record ScoredRow(Row row, double score) {}
