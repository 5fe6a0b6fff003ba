package dev.chestnut.core.search;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Option;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.core.candidate.Warnings;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Filter;
import dev.chestnut.core.read.Snapshot;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.TextKind;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Works out which tables and indexes a request means, or says why it means none. */
final class Targets {
    private static final Set<FieldType> NAMING_TYPES = Set.of(FieldType.STRING, FieldType.INTEGER, FieldType.LONG);
    private static final int SHORTEST_NUMBER = 5;

    /** @param indexes the fuzzy ones to search and, for an identifier, the exact ones that may hold it */
    record Target(Table table, List<Index> indexes, Filter filter) {}

    private Targets() {}

    static List<Target> of(Snapshot snapshot, SearchRequest request, Warnings warnings) {
        List<Table> tables = tables(snapshot, request.schema(), warnings);
        if (tables.isEmpty()) {
            return List.of();
        }
        Predicate<Index> searched =
                index -> isNamed(index, request.index()) && (index.fuzzy() || answers(index, request.text()));
        tables = withIndex(tables, request.index(), searched);
        tables = withFields(tables, request.where());
        List<Target> targets = new ArrayList<>();
        List<ChestnutException> refusals = new ArrayList<>();
        for (Table table : tables) {
            try {
                Filter filter = Filter.parseWithMatches(table, request.where());
                targets.add(new Target(
                        table,
                        table.indexes().stream()
                                .filter(searched)
                                .filter(index ->
                                        index.fuzzy() || !table.unfilled().contains(index.storage()))
                                .toList(),
                        filter));
            } catch (ChestnutException e) {
                // Two tables may give one field different types.
                refusals.add(e);
                warnings.add("\"%s\" was not searched. %s".formatted(table.name(), e.getMessage()));
            }
        }
        if (targets.isEmpty()) {
            throw refusals.getFirst();
        }
        return targets;
    }

    static void requireCollection(Snapshot snapshot) {
        if (snapshot.collectionExists()) {
            return;
        }
        String name = snapshot.scope().collection();
        List<String> known = snapshot.collections();
        throw new ChestnutException(
                ErrorCode.NOT_FOUND,
                "There is no collection \"%s\". %s"
                        .formatted(
                                name,
                                known.isEmpty()
                                        ? "Nothing has been loaded yet: start with \"chestnut load FILE\"."
                                        : Suggestions.offer(name, known)));
    }

    /** A table's fuzzy index of that name, or all of them for null. */
    static List<Index> indexes(Table table, @Nullable String name) {
        Predicate<Index> wanted = index -> index.fuzzy() && isNamed(index, name);
        return withIndex(List.of(table), name, wanted).getFirst().indexes().stream()
                .filter(wanted)
                .toList();
    }

    /** A text as an exact index would hold it, without the mark that people put before a number. */
    static String asIdentifier(String text) {
        return CharMatcher.is('#').trimLeadingFrom(text.strip());
    }

    /** Whether an exact index is worth asking for a text. A short number is as likely a year or a title as an id. */
    private static boolean answers(Index index, String text) {
        String identifier = asIdentifier(text);
        return index.columns().size() == 1
                && NAMING_TYPES.contains(index.columns().getFirst().type())
                && TextKind.of(identifier).isIdentifier()
                && (text.strip().length() >= SHORTEST_NUMBER
                        || !identifier.chars().allMatch(Character::isDigit));
    }

    /** The field's own fuzzy index, or else a made-up one that is answered by scanning. */
    static Index indexOn(Table table, Column column) {
        return table.fuzzyIndexes().stream()
                .filter(index -> index.columns().equals(List.of(column)))
                .findFirst()
                .orElseGet(() -> Index.madeUp(List.of(column)));
    }

    private static List<Table> tables(Snapshot snapshot, @Nullable String schema, Warnings warnings) {
        requireCollection(snapshot);
        List<Table> named = schema == null ? snapshot.tables() : List.of(snapshot.table(schema));
        List<Table> loaded = named.stream().filter(table -> table.id().exists()).toList();
        if (loaded.isEmpty()) {
            warnings.add("The collection \"%s\" has no rows%s."
                    .formatted(snapshot.scope().collection(), schema == null ? "" : " of \"" + schema + "\""));
        }
        return loaded.isEmpty() && schema != null ? named : loaded;
    }

    private static List<Table> withIndex(List<Table> tables, @Nullable String name, Predicate<Index> wanted) {
        List<Table> having = tables.stream()
                .filter(table -> table.indexes().stream().anyMatch(wanted))
                .toList();
        if (!having.isEmpty()) {
            return having;
        }
        List<String> known = tables.stream()
                .flatMap(table -> table.fuzzyIndexes().stream())
                .map(Index::name)
                .distinct()
                .toList();
        String subject = tables.size() == 1 ? "\"" + tables.getFirst().name() + "\" has no" : "No table has a";
        String add = "to the schema's \"indexes\", or load the file with ";
        String message;
        if (name == null || (known.isEmpty() && !isField(tables, name))) {
            message = "%s fuzzy index to search. Add a field %s%s.".formatted(subject, add, Option.MATCH.with("FIELD"));
        } else if (isField(tables, name)) {
            message = "%s fuzzy index on %s. Add it %s%s.".formatted(subject, name, add, Option.MATCH.with(name));
        } else {
            message = "%s fuzzy index \"%s\". %s".formatted(subject, name, Suggestions.offer(name, known));
        }
        throw new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }

    private static boolean isField(List<Table> tables, String name) {
        return tables.stream().anyMatch(table -> table.schema().field(name).isPresent());
    }

    private static boolean isNamed(Index index, @Nullable String name) {
        return name == null
                || name.equals(index.name())
                || new IndexDefinition(Splitter.on(',').trimResults().splitToList(name), true)
                        .name()
                        .equals(index.name());
    }

    private static List<Table> withFields(List<Table> tables, Map<String, ?> where) {
        if (tables.size() == 1) {
            return tables;
        }
        Set<String> fields = new LinkedHashSet<>();
        gatherFields(where, 0, fields);
        List<Table> having = tables.stream()
                .filter(table -> fields.stream().allMatch(FieldNames.of(table)::has))
                .toList();
        if (!having.isEmpty()) {
            return having;
        }
        List<String> known = tables.stream()
                .flatMap(table -> table.columns().stream())
                .map(Column::name)
                .distinct()
                .toList();
        String message = fields.stream()
                .filter(field ->
                        tables.stream().noneMatch(table -> FieldNames.of(table).has(field)))
                .findFirst()
                .map(field ->
                        "No table has the filter's field \"%s\". %s".formatted(field, Suggestions.offer(field, known)))
                .orElse("No one table has all of the filter's fields: %s.".formatted(String.join(", ", fields)));
        throw new ChestnutException(ErrorCode.INVALID_REQUEST, message);
    }

    /** Whatever is malformed here is left for the filter's parser to refuse. */
    private static void gatherFields(@Nullable Object where, int depth, Set<String> fields) {
        if (depth > 2 * Filter.MAX_DEPTH) {
            return;
        }
        if (where instanceof Collection<?> parts) {
            parts.forEach(part -> gatherFields(part, depth + 1, fields));
        } else if (where instanceof Map<?, ?> conditions) {
            conditions.forEach((key, part) -> {
                String name = String.valueOf(key);
                if (Set.of("and", "or", "not").contains(name)) {
                    gatherFields(part, depth + 1, fields);
                } else {
                    fields.add(name);
                }
            });
        }
    }
}
