package dev.chestnut.formats.load;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.write.LoadTarget;
import dev.chestnut.formats.read.ReadMessages;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The schema that a load starts from, and how far the load may change it.
 *
 * @param schema the stored one, or an empty one if it is new
 * @param unused whether no row that outlasts the load is stored under it
 * @param usedElsewhere the other collections that have rows of it
 */
record Baseline(Schema schema, boolean isNew, boolean unused, Freedom freedom, List<String> usedElsewhere) {
    enum Freedom {
        /** No stored row depends on it. */
        AFRESH,
        ALTER,
        /** Other collections use it, so it only gains fields. */
        GROW,
        DECLARED;

        static Freedom of(LoadTarget.@Nullable Existing existing, LoadOptions options) {
            if (existing == null) {
                return AFRESH;
            }
            if (!existing.schema().inferred()) {
                return DECLARED;
            }
            if (!existing.usedElsewhere().isEmpty()) {
                return options.alter() ? ALTER : GROW;
            }
            return options.replace() ? AFRESH : ALTER;
        }
    }

    static Baseline of(String name, LoadTarget.@Nullable Existing existing, LoadOptions options) {
        Freedom freedom = Freedom.of(existing, options);
        if (existing == null) {
            return new Baseline(
                    new Schema(name, "", List.of(), List.of(), List.of(), List.of(), true),
                    true,
                    true,
                    freedom,
                    List.of());
        }
        boolean unused = freedom == Freedom.AFRESH
                || (freedom == Freedom.ALTER
                        && existing.rows() == 0
                        && existing.usedElsewhere().isEmpty());
        return new Baseline(existing.schema(), false, unused, freedom, existing.usedElsewhere());
    }

    /** Refuses a change, such as "add an index", unless the load may make it. */
    void requireFreedom(String action) {
        String refusal = "Cannot " + action + ": the schema " + ReadMessages.quote(schema.name());
        if (freedom == Freedom.DECLARED) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    refusal + " is declared, and a load never changes it. Change it with \"schema put\" first.");
        }
        if (freedom == Freedom.GROW) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    refusal + " is also used by the collection" + (usedElsewhere.size() == 1 ? " " : "s ")
                            + ReadMessages.quoteSome(usedElsewhere)
                            + ". Use " + Option.ALTER + " to change it there too, or " + Option.SCHEMA
                            + " to load under another name.");
        }
    }
}
