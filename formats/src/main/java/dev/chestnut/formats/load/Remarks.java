package dev.chestnut.formats.load;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** What a load has to tell, in the order in which it came up, and each thing once. */
final class Remarks {
    private static final Pattern READING_OPTION =
            Pattern.compile(" --(?:null|date-order|decimal|skip-footer|header-rows|no-header)\\b");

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
        return warnings.stream().anyMatch(READING_OPTION.asPredicate());
    }

    List<String> changes() {
        return List.copyOf(changes);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
