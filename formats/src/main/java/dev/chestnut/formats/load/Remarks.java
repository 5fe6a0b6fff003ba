package dev.chestnut.formats.load;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a load has to tell, in the order in which it came up, and each thing once. */
final class Remarks {
    private final Set<String> changes = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    void change(String text) {
        changes.add(text);
    }

    void warn(String text) {
        warnings.add(text);
    }

    List<String> changes() {
        return List.copyOf(changes);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }
}
