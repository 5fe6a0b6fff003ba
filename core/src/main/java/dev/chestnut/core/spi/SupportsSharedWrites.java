package dev.chestnut.core.spi;

/**
 * Marks a {@link RowStore} that other engines write to. Rows may then be on their way to a table that reads as empty,
 * and a replacement that is found half filled may still be running.
 */
public interface SupportsSharedWrites {}
