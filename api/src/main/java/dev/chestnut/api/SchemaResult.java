package dev.chestnut.api;

import java.util.List;

/**
 * A schema as it was stored, or in a dry run would be.
 *
 * @param warnings which stored values it discards or reads as null, and whether loads no longer grow it
 */
public record SchemaResult(Schema schema, List<String> warnings) {}
