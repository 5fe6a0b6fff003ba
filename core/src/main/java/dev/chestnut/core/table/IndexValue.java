package dev.chestnut.core.table;

import dev.chestnut.core.schema.TextKind;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One distinct value of an index.
 *
 * @param index the index's storage name
 */
public record IndexValue(String index, List<String> parts) {

    /** What is spelled and embedded: the parts that aren't empty, joined by spaces. */
    public String text() {
        return parts.size() == 1
                ? parts.getFirst()
                : parts.stream().filter(part -> !part.isEmpty()).collect(Collectors.joining(" "));
    }

    /** A phone, an email or a code has no meaning for a model to find. Older data may hold a vector for one anyway. */
    public boolean wantsVector() {
        return !TextKind.of(text()).isIdentifier();
    }
}
