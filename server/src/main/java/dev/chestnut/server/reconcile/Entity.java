package dev.chestnut.server.reconcile;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored row.
 *
 * @param id its {@code _id}
 * @param values by field name, in the schema's order
 */
record Entity(String id, Map<String, @Nullable Object> values) {}
