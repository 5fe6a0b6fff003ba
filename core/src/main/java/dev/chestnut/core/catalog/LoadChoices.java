package dev.chestnut.core.catalog;

import dev.chestnut.api.FieldType;
import dev.chestnut.api.ReadOptions;
import java.util.Map;
import java.util.Objects;

/**
 * What the loads of a table have settled, which holds for the next one too.
 *
 * @param typed the fields whose type was chosen rather than inferred, with that type
 * @param formerTypes the fields that have become text, with the type in whose spelling the stored values are
 * @param amounts how files have written each field of numbers
 */
public record LoadChoices(
        Map<String, FieldType> typed,
        Map<String, FieldType> formerTypes,
        Map<String, Amounts> amounts,
        ReadOptions reading,
        boolean keepTotals) {
    public static final LoadChoices NONE = new LoadChoices(Map.of(), Map.of(), Map.of(), ReadOptions.DEFAULTS, false);

    /**
     * What stored numbers no longer show of their files.
     *
     * @param currencies the signs, one character each
     */
    public record Amounts(String currencies, boolean decimalComma) {
        public static final Amounts PLAIN = new Amounts("", false);
    }

    public LoadChoices {
        // An entry that was stored without them has none.
        amounts = Objects.requireNonNullElse(amounts, Map.of());
    }
}
