package dev.chestnut.formats.load;

import dev.chestnut.api.Option;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a load has to tell, in the order in which it came up, and each thing once. */
final class Remarks {
    private static final Set<Option> REREADING = Set.of(
            Option.NULLS, Option.DATE_ORDER, Option.DECIMAL, Option.SKIP_FOOTER, Option.HEADER_ROWS, Option.NO_HEADER);

    private final Set<String> changes = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    void change(String text) {
        changes.add(text);
    }

    void warn(String text) {
        warnings.add(text);
    }

    /** Whether a warning names an option under which the same file would give other rows. */
    boolean suggestsRereading() {
        return Option.in(warnings()).stream().map(Option.Mention::option).anyMatch(REREADING::contains);
    }

    List<String> changes() {
        return List.copyOf(changes);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
