package dev.chestnut.core.catalog;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import java.util.Map;

/**
 * What the loads of a table have settled, which holds for the next one too.
 *
 * @param typed the fields whose type was chosen rather than inferred, with that type
 * @param formerKeyTypes the key's fields that have become text, with the type in whose spelling the stored keys are
 */
public record LoadChoices(
        Map<String, FieldType> typed, Map<String, FieldType> formerKeyTypes, ReadOptions reading, boolean keepTotals) {
    public static final LoadChoices NONE = new LoadChoices(Map.of(), Map.of(), ReadOptions.DEFAULTS, false);
}
