package dev.chestnut.core.query;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Collections2;
import com.google.common.collect.Lists;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Picks the access that reads the fewest rows for a condition. */
final class Planner {
    /** The most values that one plan may list, since lists on the fields of a composite index multiply. */
    private static final int MOST_LOOKUPS = 2 * Filter.MAX_VALUES;

    /** Reading this few rows is cheaper than sizing up another access. */
    private static final int FEW_ROWS = 32;

    /** The most rows that are read just to learn the size of a range. */
    private static final int PROBE_ROWS = 1_000;

    private final Access.Source source;
    private final Table table;
    private long lookupsLeft = MOST_LOOKUPS;

    Planner(Access.Source source) {
        this.source = source;
        this.table = source.table();
    }

    /** The best access, which is a scan if nothing narrows it. */
    Access plan(Condition condition) {
        Access keys = keys(condition);
        if (keys != null) {
            return keys;
        }
        List<Access> candidates = new ArrayList<>(lookups(condition));
        for (Index index : table.readyIndexes()) {
            Column column = index.columns().getFirst();
            if (isOrdered(index) && allowedValues(condition, new Attribute.Stored(column)) == null) {
                Access.Range range = range(condition, index);
                if (range.bounded()) {
                    candidates.add(range);
                }
            }
        }
        for (Condition part : condition.conjuncts()) {
            if (part instanceof Condition.Or(List<Condition> branches)) {
                List<Access> parts = branches.stream().map(this::plan).toList();
                if (parts.stream().noneMatch(Access.Scan.class::isInstance)) {
                    candidates.add(new Access.Union(branches, parts));
                }
            }
        }
        return candidates.isEmpty() ? new Access.Scan() : smallest(candidates);
    }

    /** The stretch of an attribute's ordered index that a condition leaves, or null if it has no such index. */
    Access.@Nullable Range ordering(Condition condition, Attribute attribute) {
        for (Index index : table.readyIndexes()) {
            if (isOrdered(index)
                    && attribute.equals(new Attribute.Stored(index.columns().getFirst()))) {
                return range(condition, index);
            }
        }
        return null;
    }

    /** The shortest list of values that a condition confines an attribute to, or null if it has none. */
    static @Nullable NavigableSet<Object> allowedValues(Condition condition, Attribute attribute) {
        NavigableSet<Object> fewest = null;
        for (Condition part : condition.conjuncts()) {
            NavigableSet<Object> values = switch (part) {
                case Condition.In in when in.attribute().equals(attribute) -> in.values();
                case Condition.Matches matches when matches.attribute().equals(attribute) -> matches.values();
                default -> null;
            };
            if (values != null && (fewest == null || values.size() < fewest.size())) {
                fewest = values;
            }
        }
        return fewest;
    }

    private Access smallest(List<Access> candidates) {
        Access best = candidates.getFirst();
        if (candidates.size() == 1) {
            return best;
        }
        long fewest = Long.MAX_VALUE;
        for (Access candidate : candidates) {
            long size = candidate.size(source, Math.min(fewest, PROBE_ROWS));
            if (size < fewest) {
                best = candidate;
                fewest = size;
            }
            if (fewest <= FEW_ROWS) {
                break;
            }
        }
        return best;
    }

    private @Nullable Access keys(Condition condition) {
        List<Column> key = table.key();
        if (key.isEmpty()) {
            return null;
        }
        NavigableSet<Object> shown = allowedValues(condition, Attribute.BuiltIn.ID);
        List<List<String>> tuples = shown == null
                ? tuples(condition, key)
                : shown.stream().map(id -> keyShownAs((String) id, key.size())).toList();
        if (tuples == null) {
            return null;
        }
        Set<String> ids = new TreeSet<>(Values::compareText);
        tuples.forEach(parts -> ids.add(RowIds.ofKey(parts)));
        ids.remove("");
        return new Access.Keys(String.join(",", table.schema().key()), List.copyOf(ids));
    }

    /** The parts of the key that {@link RowIds#display} shows this way, or none if it shows no key so. */
    private static List<String> keyShownAs(String id, int parts) {
        if (parts == 1) {
            return List.of(id);
        }
        try {
            return Json.MAPPER.readTree(id).valueStream().map(JsonNode::asText).toList();
        } catch (JsonProcessingException e) {
            return List.of();
        }
    }

    /** A lookup in each index whose fields are all confined, unless a wider one covers them. */
    private List<Access.Lookup> lookups(Condition condition) {
        List<Index> widestFirst = table.readyIndexes().stream()
                .sorted(Comparator.comparingInt(index -> -index.columns().size()))
                .toList();
        List<Access.Lookup> lookups = new ArrayList<>();
        for (Index index : widestFirst) {
            boolean covered =
                    lookups.stream().anyMatch(wider -> wider.index().columns().containsAll(index.columns()));
            List<List<String>> tuples = covered ? null : tuples(condition, index.columns());
            if (tuples != null) {
                List<IndexValue> values = tuples.stream()
                        .map(parts -> new IndexValue(index.storage(), List.copyOf(parts)))
                        .toList();
                lookups.add(new Access.Lookup(index, values));
            }
        }
        return lookups;
    }

    /** Every combination of values that a condition allows these columns, or null if there are too many. */
    private @Nullable List<List<String>> tuples(Condition condition, List<Column> columns) {
        List<List<String>> choices = new ArrayList<>();
        long combinations = 1;
        for (Column column : columns) {
            NavigableSet<Object> values = allowedValues(condition, new Attribute.Stored(column));
            if (values == null || combinations * values.size() > lookupsLeft) {
                return null;
            }
            combinations *= values.size();
            choices.add(List.copyOf(Collections2.transform(values, Values::identity)));
        }
        lookupsLeft -= combinations;
        return Lists.cartesianProduct(choices);
    }

    private boolean isOrdered(Index index) {
        return index.columns().size() == 1 && source.store().ordered().isPresent();
    }

    private static Access.Range range(Condition condition, Index index) {
        Attribute attribute = new Attribute.Stored(index.columns().getFirst());
        List<Object> floors = new ArrayList<>();
        List<Object> ceilings = new ArrayList<>();
        String prefix = "";
        for (Condition part : condition.conjuncts()) {
            if (!(part instanceof Condition.OnValue on) || !on.attribute().equals(attribute)) {
                continue;
            }
            if (part instanceof Condition.Above above) {
                floors.add(above.bound());
            } else if (part instanceof Condition.Below below) {
                ceilings.add(below.bound());
            } else if (part instanceof Condition.In in && !in.values().isEmpty()) {
                floors.add(in.values().first());
                ceilings.add(in.values().last());
            } else if (part instanceof Condition.During during
                    && during.times().span().hasLowerBound()) {
                floors.add(WholeDays.inUtc(during.times().span().lowerEndpoint()));
                ceilings.add(WholeDays.inUtc(during.times().span().upperEndpoint()));
            } else if (part instanceof Condition.StartsWith start
                    && attribute.type() == FieldType.STRING
                    && start.text().length() > prefix.length()) {
                prefix = start.text();
            }
        }
        return new Access.Range(
                index,
                floors.stream().max(Values::compare).orElse(null),
                ceilings.stream().min(Values::compare).orElse(null),
                prefix.isEmpty() ? null : prefix);
    }
}
