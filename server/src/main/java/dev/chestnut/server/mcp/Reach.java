package dev.chestnut.server.mcp;

import org.jspecify.annotations.Nullable;

/**
 * What one client's calls may read.
 *
 * @param collection null for any of the tenant's
 */
record Reach(String tenant, @Nullable String collection) {}
