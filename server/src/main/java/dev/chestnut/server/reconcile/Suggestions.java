package dev.chestnut.server.reconcile;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.text.WordUtils;

/** Completes what a person types: a row, a field or the table. */
record Suggestions(Reconciler table) {
    private static final int PAGE = 10;
    private static final int MOST = 100;

    /** The row with that id, the names that start so, and then what a search finds. Every page is cut from one order. */
    List<Map<String, Object>> entities(String prefix, int skipped) {
        if (prefix.isBlank() || skipped >= MOST) {
            return List.of();
        }
        int wanted = skipped + PAGE;
        Names names = table.names();
        Map<String, Entity> found = new LinkedHashMap<>();
        table.entities().byId(prefix).ifPresent(entity -> found.put(entity.id(), entity));
        if (names.field().type() == FieldType.STRING) {
            // An index serves each of these spellings, where ignoring case would read the whole table at every key
            // press.
            Stream.of(prefix, WordUtils.capitalizeFully(prefix), prefix.toUpperCase(Locale.ROOT), lower(prefix))
                    .distinct()
                    .flatMap(
                            start -> table.entities().startingWith(names.field().name(), start, MOST).stream())
                    .sorted(Comparator.comparing(names::of, String.CASE_INSENSITIVE_ORDER))
                    .forEach(entity -> found.putIfAbsent(entity.id(), entity));
        }
        if (found.size() < wanted) {
            table.candidates(new Query(prefix, Map.of(), PAGE))
                    .forEach(each -> found.putIfAbsent(each.entity().id(), each.entity()));
        }
        return found.values().stream()
                .skip(skipped)
                .limit(PAGE)
                .map(entity -> Map.<String, Object>of(
                        "id", entity.id(),
                        "name", names.of(entity),
                        "description", names.description(entity),
                        "notable", List.of(names.type())))
                .toList();
    }

    List<Map<String, String>> properties(String prefix, int skipped) {
        return table.schema().fields().stream()
                .filter(field -> holds(field.name(), prefix) || holds(field.label(), prefix))
                .sorted(Comparator.comparing((Field field) -> !field.name().equalsIgnoreCase(prefix))
                        .thenComparing(field -> !lower(field.name()).startsWith(lower(prefix))))
                .skip(skipped)
                .limit(MOST)
                .map(Extension::property)
                .toList();
    }

    List<Map<String, String>> types(String prefix, int skipped) {
        return skipped == 0 && holds(table.schema().name(), prefix)
                ? List.of(table.names().type())
                : List.of();
    }

    private static boolean holds(String name, String typed) {
        return lower(name).contains(lower(typed));
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
