package dev.chestnut.formats.load;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.Option;
import dev.chestnut.api.Schema;
import dev.chestnut.core.table.Index;
import dev.chestnut.formats.load.Baseline.Freedom;
import dev.chestnut.formats.read.ReadMessages;
import dev.chestnut.formats.types.ColumnProfile;
import dev.chestnut.formats.types.ColumnReading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Decides the indexes of a load's schema, from the stored ones, the options and what the columns hold. */
final class IndexPlanner {
    private final Baseline baseline;
    private final Schema before;
    private final LoadOptions options;
    private final Remarks remarks;

    IndexPlanner(Baseline baseline, LoadOptions options, Remarks remarks) {
        this.baseline = baseline;
        this.before = baseline.schema();
        this.options = options;
        this.remarks = remarks;
    }

    /** Text that people would type is searched. An order number needs only to be looked up, which costs less. */
    Optional<IndexDefinition> defaultIndex(Field field, List<ColumnReading> seen) {
        boolean wanted = switch (field.type()) {
            case STRING -> isSearchable(field, seen);
            case INTEGER, LONG -> seen.stream().anyMatch(ColumnReading::numbersThings);
            case FLOAT, BOOLEAN, DATE, TIMESTAMP, TIME, UUID -> false;
        };
        return wanted
                ? Optional.of(new IndexDefinition(List.of(field.name()), field.type() == FieldType.STRING))
                : Optional.empty();
    }

    private boolean isSearchable(Field field, List<ColumnReading> seen) {
        List<ColumnProfile> profiles = seen.stream().map(ColumnReading::profile).toList();
        boolean typed = seen.stream().anyMatch(ColumnReading::isTypedByPeople);
        if (typed && profiles.stream().anyMatch(profile -> profile.longest() > Index.MAX_LENGTH)) {
            remarks.warn(ReadMessages.quote(field.name()) + " gets no index, as it has a cell of more than "
                    + Index.MAX_LENGTH + " characters.");
            return false;
        }
        return typed;
    }

    /** Whether the indexes of the stored schema give way to those that the options and the data call for. */
    boolean choosesAnew() {
        boolean onlyTheKey =
                before.indexes().stream().allMatch(index -> index.equals(new IndexDefinition(before.key(), false)));
        return (baseline.freedom() == Freedom.AFRESH && !options.indexes().isEmpty())
                || (baseline.unused() && onlyTheKey);
    }

    List<IndexDefinition> plan(Fields fields, List<String> key, List<IndexDefinition> defaults, List<Field> planned) {
        Map<List<String>, Boolean> fuzzyByFields = new LinkedHashMap<>();
        Consumer<IndexDefinition> add = index -> fuzzyByFields.merge(index.fields(), index.fuzzy(), Boolean::logicalOr);
        if (!key.isEmpty()) {
            add.accept(new IndexDefinition(key, false));
        }
        if (!choosesAnew()) {
            Set<String> names = Set.copyOf(fields.names());
            before.indexes().stream()
                    .filter(index -> names.containsAll(index.fields()))
                    .forEach(add);
        }
        options.indexes().forEach(index -> add.accept(resolve(index, fields)));
        planned.stream()
                .filter(field -> field.references() != null && baseline.freedom() != Freedom.DECLARED)
                .forEach(field -> add.accept(new IndexDefinition(List.of(field.name()), false)));
        boolean mayIndex = baseline.freedom() == Freedom.AFRESH || baseline.freedom() == Freedom.ALTER;
        if (mayIndex && options.indexes().stream().noneMatch(IndexDefinition::fuzzy)) {
            List<IndexDefinition> asked = options.indexes().stream()
                    .map(index -> resolve(index, fields))
                    .toList();
            defaults.stream()
                    .filter(index -> !asked.contains(new IndexDefinition(index.fields(), false)))
                    .forEach(add);
        }
        List<IndexDefinition> indexes = fuzzyByFields.entrySet().stream()
                .map(index -> new IndexDefinition(index.getKey(), index.getValue()))
                .toList();
        if (!baseline.isNew()) {
            reportIndexes(indexes);
        }
        return indexes;
    }

    private void reportIndexes(List<IndexDefinition> indexes) {
        for (IndexDefinition index : indexes) {
            if (!before.indexes().contains(index)) {
                String what = (index.fuzzy() ? "a fuzzy" : "an exact") + " index on " + index.name();
                baseline.requireFreedom("add " + what);
                remarks.change("Added " + what + ".");
            }
        }
        Set<String> names = indexes.stream().map(IndexDefinition::name).collect(Collectors.toSet());
        before.indexes().stream()
                .filter(index -> !names.contains(index.name()))
                .forEach(index -> remarks.change("Dropped the index on " + index.name() + "."));
    }

    static IndexDefinition resolve(IndexDefinition index, Fields fields) {
        Option option = index.fuzzy() ? Option.MATCH : Option.INDEX;
        return new IndexDefinition(
                index.fields().stream()
                        .map(field -> fields.require(field, option))
                        .toList(),
                index.fuzzy());
    }
}
