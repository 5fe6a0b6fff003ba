package dev.chestnut.api;

import java.util.List;

/** The rows that imports could not store in one table: how many, and the latest of them. */
public record RejectedRows(String collection, String schema, long count, List<Rejections.Entry> latest) {}
