package dev.chestnut.api;

/**
 * What a load would do to a table's rows. A row without a key is known by its values, so an edited one is counted as
 * removed and added.
 */
public record RowChanges(long added, long changed, long unchanged, long removed) {}
