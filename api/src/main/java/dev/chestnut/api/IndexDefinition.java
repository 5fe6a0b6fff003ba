package dev.chestnut.api;

import java.util.List;

/**
 * An index over one field or several, which are kept sorted. Every index answers exact lookups.
 *
 * @param fuzzy whether search finds its values too
 */
public record IndexDefinition(List<String> fields, boolean fuzzy) {
    public IndexDefinition {
        fields = fields.stream().distinct().sorted().toList();
    }

    /** The field names, joined by commas. */
    public String name() {
        return String.join(",", fields);
    }
}
