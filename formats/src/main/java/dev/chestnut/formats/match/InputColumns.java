package dev.chestnut.formats.match;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import java.util.HashSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The columns of the file that is matched.
 *
 * @param headings as they are written
 * @param names the distinct field names that a load would give them
 */
record InputColumns(List<String> headings, List<String> names) {

    /** A distinct key for each column: the headings, unless some are blank or repeat. */
    List<String> keys() {
        return headings.contains("") || new HashSet<>(headings).size() < headings.size() ? names : headings;
    }

    /** The place of a column, given its heading or its name. Case counts only where it tells columns apart. */
    int find(String given) {
        String wanted = Values.nfc(given.strip());
        List<String> headed = IntStream.range(0, headings.size())
                .filter(column -> headings.get(column).equals(wanted))
                .mapToObj(names::get)
                .toList();
        if (headed.size() > 1 && !names.contains(wanted)) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Several columns of the input are headed \"%s\". Choose from: %s."
                            .formatted(given, String.join(", ", headed)));
        }
        int column = names.indexOf(headed.size() == 1 ? headed.getFirst() : wanted);
        int[] alike = IntStream.range(0, headings.size())
                .filter(at -> headings.get(at).equalsIgnoreCase(wanted)
                        || names.get(at).equalsIgnoreCase(wanted))
                .toArray();
        if (column < 0 && alike.length != 1) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "The input has no column \"%s\". %s".formatted(given, Suggestions.offer(given, keys())));
        }
        return column < 0 ? alike[0] : column;
    }
}
