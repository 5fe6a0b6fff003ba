package dev.chestnut.core.query;

import com.google.common.cache.CacheBuilder;
import com.google.common.cache.CacheLoader;
import com.google.common.cache.LoadingCache;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What queries call a table's fields. A name that GraphQL allows is kept, even that of a built-in field such as
 * {@code _id}, which then gives way.
 */
public final class FieldNames {
    private static final Set<String> CONNECTIVES = Set.of("and", "or", "not");

    // Keyed by the identity of a table's list of columns, so an entry lasts only as long as its table.
    private static final LoadingCache<List<Column>, FieldNames> KNOWN =
            CacheBuilder.newBuilder().weakKeys().build(CacheLoader.from(FieldNames::new));

    private final Map<String, Attribute> inRows = new LinkedHashMap<>();
    private final Map<String, Attribute> inFilters = new LinkedHashMap<>();
    private final Map<String, Attribute> anySpelling = new HashMap<>();
    private final String score;
    private final String cursor;

    private FieldNames(List<Column> columns) {
        SafeNames names = new SafeNames(Set.of());
        Map<String, String> safe =
                names.claimAll(columns.stream().map(Column::name).toList());
        for (Column column : columns) {
            Attribute attribute = new Attribute.Stored(column);
            inRows.put(Objects.requireNonNull(safe.get(column.name())), attribute);
            anySpelling.put(Values.nfc(column.name()), attribute);
        }
        for (Attribute builtIn : Attribute.BuiltIn.values()) {
            inRows.put(names.claim(builtIn.label()), builtIn);
        }
        score = names.claim("_score");
        cursor = names.claim("_cursor");
        inRows.forEach(
                (name, attribute) -> inFilters.put(isConnective(name) ? names.claim(name + "_") : name, attribute));
        anySpelling.putAll(inFilters);
    }

    public static FieldNames of(Table table) {
        return KNOWN.getUnchecked(table.columns());
    }

    /** Every attribute by its name in a row, in the schema's order. */
    public Map<String, Attribute> inRows() {
        return Collections.unmodifiableMap(inRows);
    }

    /** As {@link #inRows}, but a field called {@code and}, {@code or} or {@code not} has an underscore added. */
    public Map<String, Attribute> inFilters() {
        return Collections.unmodifiableMap(inFilters);
    }

    /** The name of the built-in field that holds a row's score. */
    public String score() {
        return score;
    }

    /** The name of the built-in field that holds a row's cursor. */
    public String cursor() {
        return cursor;
    }

    /** These names as the API gives them, with those of the schema and its two top-level fields. */
    public GraphQlNames published(String schema, String rows, String aggregate, Collection<Relation> references) {
        Map<String, String> builtIn = new LinkedHashMap<>(byLabel(inRows, Attribute.BuiltIn.class));
        builtIn.put("_score", score);
        builtIn.put("_cursor", cursor);
        return new GraphQlNames(
                schema,
                rows,
                aggregate,
                byLabel(inRows, Attribute.Stored.class),
                byLabel(inFilters, Attribute.Stored.class),
                Collections.unmodifiableMap(builtIn),
                references.stream()
                        .map(relation -> new GraphQlNames.Reference(
                                relation.column().name(),
                                relation.to().name(),
                                relation.forward(),
                                relation.backward()))
                        .toList());
    }

    private static Map<String, String> byLabel(Map<String, Attribute> names, Class<?> kind) {
        return Maps.filterValues(names, kind::isInstance).entrySet().stream()
                .collect(ImmutableMap.toImmutableMap(name -> name.getValue().label(), Map.Entry::getKey));
    }

    /** Every name that a row or a filter has, apart from its relations. */
    Set<String> taken() {
        return Sets.union(Sets.union(inRows.keySet(), inFilters.keySet()), Set.of(score, cursor));
    }

    /** Whether {@link #resolve} knows this name. */
    public boolean has(String name) {
        return anySpelling.containsKey(Values.nfc(name));
    }

    /** The attribute with this name in GraphQL or in the schema, or an error that suggests the nearest. */
    public static Attribute resolve(Table table, String name) {
        FieldNames names = of(table);
        Attribute attribute = names.anySpelling.get(Values.nfc(name));
        if (attribute == null) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "\"%s\" has no field %s. %s"
                            .formatted(table.name(), Quoted.of(name), offer(name, names.inFilters.keySet())));
        }
        return attribute;
    }

    /** As {@link Suggestions#offer}, whose list is short, with the fields first that hold the name, as a word might. */
    public static String offer(String name, Collection<String> known) {
        String part = name.toLowerCase(Locale.ROOT);
        return Suggestions.offer(
                name,
                known.stream()
                        .sorted(Comparator.comparing(
                                field -> !field.toLowerCase(Locale.ROOT).contains(part)))
                        .toList());
    }

    static boolean isConnective(String name) {
        return CONNECTIVES.contains(name);
    }
}
