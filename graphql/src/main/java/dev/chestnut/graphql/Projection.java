package dev.chestnut.graphql;

import com.google.common.collect.ImmutableMap;
import dev.chestnut.core.query.Attribute;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Join;
import dev.chestnut.core.query.Relation;
import dev.chestnut.core.query.TableQuery;
import dev.chestnut.core.query.Trace;
import dev.chestnut.core.query.TypeMismatches;
import dev.chestnut.core.read.Footprint;
import dev.chestnut.core.read.MemoryBudget;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.Table;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Copies the selected fields of a table's rows into the result, and follows the relations among them. */
final class Projection {
    private interface Reader extends Function<TableQuery.Hit, @Nullable Object> {}

    private final Reading reading;
    private final Trace trace;
    private final ImmutableMap<String, Integer> places;
    private final List<Reader> readers = new ArrayList<>();
    private final List<Consumer<Collection<Row>>> relations = new ArrayList<>();
    private final Set<Attribute> selected = new HashSet<>();

    Projection(Reading reading, Table table, Selected field, Trace trace) {
        this.reading = reading;
        this.trace = trace;
        TypeMismatches misfits = new TypeMismatches(table, trace);
        ImmutableMap.Builder<String, Integer> keys = ImmutableMap.builder();
        for (Selected child : field.children()) {
            keys.put(child.key(), readers.size());
            readers.add(reader(table, child, misfits));
        }
        this.places = keys.buildOrThrow();
    }

    /** All that is read from a row. */
    Set<Attribute> selected() {
        return selected;
    }

    /** Whether rows must be {@linkplain #prepare prepared} in pages. */
    boolean followsRelations() {
        return !relations.isEmpty();
    }

    /** Has the rows related to these read in one batch for each relation. It forgets the page before. */
    void prepare(Collection<Row> page) {
        relations.forEach(relation -> relation.accept(page));
    }

    /** The row must be of the page last prepared. If the budget is then overdrawn, the result is incomplete. */
    ResultRow project(TableQuery.Hit hit) {
        @Nullable Object[] row = new Object[readers.size()];
        for (int i = 0; i < row.length; i++) {
            row[i] = readers.get(i).apply(hit);
        }
        return new ResultRow(places, row);
    }

    private Reader reader(Table table, Selected child, TypeMismatches misfits) {
        FieldNames names = FieldNames.of(table);
        Attribute attribute = names.inRows().get(child.name());
        if (attribute != null) {
            selected.add(attribute);
            return hit -> {
                Object value = misfits.read(attribute, hit.row());
                return value == null ? null : Values.present(attribute.type(), value);
            };
        }
        if (child.name().equals(names.score())) {
            return TableQuery.Hit::score;
        }
        if (child.name().equals(names.cursor())) {
            return hit -> hit.cursor().get();
        }
        if (child.name().equals(Selected.TYPENAME)) {
            return hit -> child.parentType();
        }
        Relation forward = reading.relations().from(table).get(child.name());
        if (forward != null) {
            selected.add(new Attribute.Stored(forward.column()));
            Referenced referenced = new Referenced(forward, child);
            relations.add(referenced::lookUp);
            return referenced;
        }
        Relation backward = Objects.requireNonNull(reading.relations().to(table).get(child.name()));
        Trace nested = trace.nested();
        Join join = reading.join(backward.from());
        Arguments arguments = Arguments.of(join, child, nested);
        reading.nestedFilters().accept(join, arguments.filter());
        RowsField list = new RowsField(reading, join, child, arguments, nested);
        RowsField.Referencing referencing = list.new Referencing(backward);
        relations.add(referencing::expect);
        return hit -> referencing.listFor(hit.row());
    }

    /** Reads the row that a row references. */
    private final class Referenced implements Reader {
        private final Relation relation;
        private final Projection projection;
        private final Map<String, TableQuery.Hit> found = new LinkedHashMap<>();
        private final MemoryBudget.Reservation memory = MemoryBudget.current();
        private long bytes;

        Referenced(Relation relation, Selected field) {
            this.relation = relation;
            this.projection = new Projection(reading, relation.to(), field, trace);
        }

        void lookUp(Collection<Row> page) {
            found.clear();
            memory.release(bytes);
            bytes = 0;
            Set<String> ids = new LinkedHashSet<>();
            for (Row row : page) {
                String id = Relation.targetId(relation.column(), row);
                if (id != null) {
                    ids.add(id);
                }
            }
            relation.read(reading.snapshot().rows(), ids, trace, batch -> batch.forEach(this::keep));
            projection.prepare(found.values().stream().map(TableQuery.Hit::row).toList());
        }

        private void keep(Row row) {
            TableQuery.Hit hit = TableQuery.Hit.alone(relation.to(), row, projection.selected());
            long size = Footprint.of(hit.row());
            memory.reserve(size);
            bytes += size;
            found.put(row.id(), hit);
        }

        @Override
        public @Nullable Object apply(TableQuery.Hit hit) {
            TableQuery.Hit target = found.get(Relation.targetId(relation.column(), hit.row()));
            if (target == null || reading.budget().isOverdrawn()) {
                return null;
            }
            ResultRow row = projection.project(target);
            reading.budget().draft(row, 0);
            return row;
        }
    }
}
