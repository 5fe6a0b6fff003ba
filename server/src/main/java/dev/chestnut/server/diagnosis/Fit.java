package dev.chestnut.server.diagnosis;

import static java.util.stream.Collectors.joining;

import dev.chestnut.api.Field;
import dev.chestnut.api.Schema;
import dev.chestnut.server.diagnosis.Sample.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How a sample's columns go into one schema's fields. Columns are paired by name, never by what they hold. */
final class Fit {
    /** Fewer columns, such as "id" and "name", are found in too many tables to stand for one that has more. */
    private static final int TELLING_COLUMNS = 3;

    private static final int NAMED = 5;
    private static final Pattern WORD_BREAKS = Pattern.compile("[ _.-]");

    private final Sample sample;
    private final Schema schema;
    private final Map<String, Field> fields = new LinkedHashMap<>();
    private final List<Field> absent;

    /** @param loadNames the names that a load gives the {@linkplain #heading headings} */
    Fit(Sample sample, Schema schema, Map<String, String> loadNames) {
        this.sample = sample;
        this.schema = schema;
        this.absent = new ArrayList<>(schema.fields());
        if (Boolean.FALSE.equals(sample.options().get("has_header"))) {
            if (sample.columns().size() == absent.size()) {
                sample.columns().forEach(column -> fields.put(column, absent.removeFirst()));
            }
            return;
        }
        pair((heading, field) -> heading.equals(field.label()));
        pair((heading, field) -> heading.equals(field.name()));
        pair((heading, field) -> plain(heading).equals(plain(field.label())));
        pair((heading, field) -> plain(heading).equals(plain(field.name())));
        // "Price ($)" is the field "price", unless that has a label of its own, which may be "Price (£)".
        pair((heading, field) ->
                field.label().equals(field.name()) && field.name().equals(loadNames.get(heading)));
    }

    /** A column's name without its padding or its XML namespace. */
    static String heading(String column) {
        return column.substring(column.startsWith("{") ? column.indexOf('}') + 1 : 0)
                .strip();
    }

    private static String plain(String text) {
        return WORD_BREAKS.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }

    private void pair(BiPredicate<String, Field> alike) {
        for (String column : unpaired()) {
            String heading = heading(column);
            List<Field> found =
                    absent.stream().filter(field -> alike.test(heading, field)).toList();
            if (found.size() == 1) {
                fields.put(column, found.getFirst());
                absent.remove(found.getFirst());
            }
        }
    }

    Schema schema() {
        return schema;
    }

    /** The fields that the sample has, by their columns. */
    Map<String, Field> fields() {
        return fields;
    }

    List<Field> absent() {
        return absent;
    }

    List<String> unpaired() {
        return sample.columns().stream()
                .filter(column -> !fields.containsKey(column))
                .toList();
    }

    /** Whether the sample has enough of the schema's fields to say that it is of this table, when nobody has. */
    boolean isTelling() {
        return absent.isEmpty() || (fields.size() >= TELLING_COLUMNS && fields.size() > absent.size());
    }

    /** Why importing the sample would drop, reject or change something, if it would. */
    Optional<String> objection(DryRuns dryRuns) {
        if (!unpaired().isEmpty()) {
            return Optional.of("it has no field for " + some(unpaired()));
        }
        List<String> needed = absent.stream()
                .filter(field -> field.required() || schema.key().contains(field.name()))
                .map(Field::name)
                .toList();
        if (!needed.isEmpty()) {
            return Optional.of("it needs " + some(needed));
        }
        boolean decimalComma = ";".equals(sample.options().get("delimiter"));
        for (Map.Entry<String, Field> pair : fields.entrySet()) {
            String column = pair.getKey();
            List<Cell> cells = sample.cells(column).stream()
                    .map(cell -> isPadded(column) ? Cell.of(cell.text().strip()) : cell)
                    .toList();
            Optional<String> unfit = PlainValues.firstUnfit(pair.getValue(), cells, decimalComma);
            if (unfit.isPresent()) {
                return Optional.of("an import would reject or change %s in its %s field %s"
                        .formatted(
                                Sample.quote(unfit.get()),
                                pair.getValue().type().id(),
                                Sample.quote(pair.getValue().name())));
            }
        }
        return dryRuns.objection(
                schema,
                fields.values(),
                sample.rows().stream().map(this::byField).toList());
    }

    /** Whether the file puts a space after each delimiter, which is then no part of a value. */
    static boolean isPadded(String column) {
        return column.startsWith(" ");
    }

    private Map<String, @Nullable String> byField(Map<String, Cell> row) {
        Map<String, @Nullable String> values = new HashMap<>();
        fields.forEach((column, field) -> {
            String text = row.getOrDefault(column, Cell.of("")).text().strip();
            values.put(field.name(), text.isEmpty() ? null : text);
        });
        return values;
    }

    static String some(List<String> names) {
        return names.stream().limit(NAMED).map(Sample::quote).collect(joining(", "))
                + (names.size() > NAMED ? " and " + (names.size() - NAMED) + " more" : "");
    }
}
