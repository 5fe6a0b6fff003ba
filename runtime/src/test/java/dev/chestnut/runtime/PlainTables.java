package dev.chestnut.runtime;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.core.schema.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** What one schema's tables should hold, kept in the plainest way. It shares no code with the engine. */
final class PlainTables {
    /** Rows by collection and key. A row maps each field's serial number to its text. */
    private final Map<String, SortedMap<String, Map<Integer, String>>> collections = new HashMap<>();

    /** The texts of a second schema, which has no key, by collection and in the order of their arrival. */
    private final Map<String, List<String>> notes = new HashMap<>();

    private int serials;
    final List<PlainField> fields = new ArrayList<>();
    final Map<Set<PlainField>, Boolean> fuzzyByIndex = new LinkedHashMap<>();
    final PlainField key = add("id", "string");

    /** A field keeps its serial number through renames, and a re-added name gets a new one. */
    static final class PlainField {
        int serial;
        String name;
        String type;

        /** A row's value as the API gives it. */
        Object read(Map<Integer, String> row) {
            String text = row.get(serial);
            if (text == null || type.equals("string")) {
                return text;
            }
            if (type.equals("integer")) {
                return text.matches("-?\\d+") ? Integer.valueOf(text) : null;
            }
            return text.matches("-?\\d+(\\.\\d+)?") ? new BigDecimal(text) : null;
        }
    }

    @CanIgnoreReturnValue
    PlainField add(String name, String type) {
        PlainField field = new PlainField();
        field.serial = serials++;
        field.name = name;
        field.type = type;
        fields.add(field);
        return field;
    }

    void remove(PlainField field) {
        fields.remove(field);
        fuzzyByIndex.keySet().removeIf(index -> index.contains(field));
    }

    SortedMap<String, Map<Integer, String>> rows(String collection) {
        return collections.computeIfAbsent(collection, name -> new TreeMap<>());
    }

    List<String> notes(String collection) {
        return notes.computeIfAbsent(collection, name -> new ArrayList<>());
    }

    void put(String collection, List<Map<Integer, String>> rows) {
        rows.forEach(row -> rows(collection).put(row.get(key.serial), row));
    }

    Map<String, Object> present(Map<Integer, String> row) {
        Map<String, Object> shown = new LinkedHashMap<>();
        fields.forEach(field -> shown.put(field.name, field.read(row)));
        return shown;
    }

    /** The schema's JSON, with the former names of the fields that this version renames. */
    String json(Map<PlainField, String> renamedFrom) {
        List<Map<String, Object>> declared = fields.stream()
                .map(field -> Map.<String, Object>of(
                        "name",
                        field.name,
                        "type",
                        field.type,
                        "primary_key",
                        field == key,
                        "renamed_from",
                        renamedFrom.getOrDefault(field, field.name)))
                .toList();
        return Json.write(Map.of("fields", declared, "query-indexes", indexes(false), "indexes", indexes(true)));
    }

    private List<List<String>> indexes(boolean fuzzy) {
        return fuzzyByIndex.keySet().stream()
                .filter(index -> fuzzyByIndex.get(index) == fuzzy)
                .map(index -> index.stream().map(field -> field.name).sorted().toList())
                .toList();
    }

    static int compare(Object left, Object right) {
        return left instanceof String text
                ? text.compareTo((String) right)
                : new BigDecimal(left.toString()).compareTo(new BigDecimal(right.toString()));
    }
}
