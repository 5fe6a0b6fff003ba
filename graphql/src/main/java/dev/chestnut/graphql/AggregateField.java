package dev.chestnut.graphql;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.core.query.Attribute;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Group;
import dev.chestnut.core.query.Having;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Measure;
import dev.chestnut.core.query.Quoted;
import dev.chestnut.core.query.TableQuery;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.schema.Suggestions;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Answers a field that aggregates rows. */
final class AggregateField {
    private static final int MAX_GROUP_FIELDS = 32;

    /** Reads one selected field from a group. */
    private interface Reader extends Function<Group, @Nullable Object> {}

    private final Join join;
    private final Table table;
    private final Selected field;
    private final Trace trace;

    /** Each figure that is selected, tested or sorted by, with its place among a group's figures. */
    private final Map<Measure, Integer> measures = new LinkedHashMap<>();

    AggregateField(Join join, Selected field, Trace trace) {
        this.join = join;
        this.table = join.table();
        this.field = field;
        this.trace = trace;
    }

    Answer answer(TableQuery query, Arguments arguments, Budget budget) {
        if (arguments.groupBy().size() > MAX_GROUP_FIELDS) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED, "group_by takes at most " + MAX_GROUP_FIELDS + " fields.");
        }
        List<Attribute> groupBy =
                arguments.groupBy().stream().map(join::resolve).toList();
        Map<String, Reader> readers = readers(field, this::groupReader);
        Having having = new Having(table, arguments.having(), this::placeOf, trace::warn);
        Optional<Comparator<Group>> order =
                arguments.order().stream().map(sort -> order(sort, arguments)).reduce(Comparator::thenComparing);
        List<Group> groups = new ArrayList<>(query.aggregate(groupBy, List.copyOf(measures.keySet())));
        long passed = groups.stream().mapToLong(Group::count).sum();
        groups.removeIf(having.negate());
        order.ifPresent(groups::sort);
        List<Map<String, @Nullable Object>> entries = new ArrayList<>();
        for (Group group : groups.subList(0, Math.min(groups.size(), arguments.limit()))) {
            Map<String, @Nullable Object> entry = read(readers, group);
            if (!budget.admits(entry)) {
                trace.warn(String.format(
                        Locale.ROOT,
                        "\"%s\" was cut after %,d of %,d groups by %s. Narrow the filter.",
                        field.key(),
                        entries.size(),
                        groups.size(),
                        budget.describe()));
                break;
            }
            entries.add(entry);
        }
        return new Answer(entries, entries.size() < groups.size(), null, passed == 0, passed);
    }

    private Reader groupReader(Selected child) {
        if (child.name().equals("key")) {
            return group -> {
                List<@Nullable String> key = new ArrayList<>();
                group.key().forEach(value -> key.add(value == null ? null : Values.text(value)));
                return key;
            };
        }
        if (child.name().equals("count")) {
            return group -> group.count() <= Integer.MAX_VALUE ? (Object) (int) group.count() : (Object) group.count();
        }
        Measure.Function function = Measure.Function.valueOf(child.name().toUpperCase(Locale.ROOT));
        Map<String, Reader> figures = readers(child, figure -> figureReader(function, figure));
        return group -> read(figures, group);
    }

    private Reader figureReader(Measure.Function function, Selected figure) {
        Attribute.Stored attribute = (Attribute.Stored) FieldNames.resolve(table, figure.name());
        Measure measure = new Measure(function, attribute.column());
        int place = placeOf(measure);
        return group -> {
            Object value = group.figures().get(place);
            return value == null ? null : Values.present(measure.type(), value);
        };
    }

    private Comparator<Group> order(Arguments.Sort sort, Arguments arguments) {
        String orderBy = sort.by();
        int part = arguments.groupBy().indexOf(orderBy);
        if (part >= 0) {
            return Group.byKey(part, sort.descending());
        }
        if (orderBy.equals("count")) {
            return Group.byCount(sort.descending());
        }
        Map<String, Measure> figures = new HashMap<>();
        FieldNames.of(table).inRows().forEach((name, attribute) -> {
            for (Measure.Function function : Measure.Function.values()) {
                if (attribute instanceof Attribute.Stored(Column column) && function.appliesTo(column.type())) {
                    figures.put(function.id() + "." + name, new Measure(function, column));
                }
            }
        });
        Measure measure = figures.get(orderBy);
        if (measure == null) {
            List<String> known = new ArrayList<>(arguments.groupBy());
            known.add("count");
            figures.keySet().stream().sorted().forEach(known::add);
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "Groups can't be ordered by %s. %s"
                            .formatted(Quoted.of(orderBy), Suggestions.offer(orderBy, known)));
        }
        return Group.byFigure(placeOf(measure), sort.descending());
    }

    private int placeOf(Measure measure) {
        int next = measures.size();
        return measures.computeIfAbsent(measure, unseen -> next);
    }

    private static Map<String, Reader> readers(Selected parent, Function<Selected, Reader> reader) {
        Map<String, Reader> readers = new LinkedHashMap<>();
        for (Selected child : parent.children()) {
            readers.put(
                    child.key(),
                    child.name().equals(Selected.TYPENAME) ? group -> child.parentType() : reader.apply(child));
        }
        return readers;
    }

    private static Map<String, @Nullable Object> read(Map<String, Reader> readers, Group group) {
        Map<String, @Nullable Object> entry = LinkedHashMap.newLinkedHashMap(readers.size());
        readers.forEach((key, reader) -> entry.put(key, reader.apply(group)));
        return entry;
    }
}
