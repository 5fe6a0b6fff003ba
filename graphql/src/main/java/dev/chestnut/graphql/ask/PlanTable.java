package dev.chestnut.graphql.ask;

import com.google.common.collect.Maps;
import dev.chestnut.api.Field;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.Schema;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * A table as a plan sees it. All its names are GraphQL's, so they are safe in a prompt and in a query.
 *
 * @param terms by their names in a plan
 */
record PlanTable(Schema schema, GraphQlNames names, Map<String, Term> terms) {

    static List<PlanTable> of(List<Schema> schemas, List<GraphQlNames> allNames) {
        Map<String, GraphQlNames> names = Maps.uniqueIndex(allNames, GraphQlNames::schema);
        // The two lists are read one after the other, so a schema that is being changed may differ between them.
        Map<String, PlanTable> tables = new LinkedHashMap<>();
        for (Schema schema : schemas) {
            GraphQlNames its = names.get(schema.name());
            if (its != null
                    && schema.fields().stream().allMatch(field -> its.inRows().containsKey(field.name()))) {
                tables.put(schema.name(), new PlanTable(schema, its, new LinkedHashMap<>()));
            }
        }
        tables.values().forEach(table -> table.addTerms(tables));
        return List.copyOf(tables.values());
    }

    String name() {
        return names.rows();
    }

    List<PlanField> ownFields() {
        return schema.fields().stream()
                .map(field -> new PlanField(
                        Objects.requireNonNull(names.inRows().get(field.name())), field, schema, names, null, null))
                .toList();
    }

    /** Its own, their parts, and those of the rows that it references. */
    List<PlanField> fields() {
        return terms.values().stream()
                .filter(term -> !term.isFigure())
                .map(Term::field)
                .toList();
    }

    /** The fields of the row that a field references, if it does. */
    List<PlanField> fieldsBehind(PlanField reference) {
        return fields().stream()
                .filter(field -> field.relation() != null && field.name().startsWith(reference.name() + "."))
                .toList();
    }

    private void addTerms(Map<String, PlanTable> tables) {
        for (PlanField own : ownFields()) {
            add(new Term(null, own));
            for (String part : own.isDate() ? List.of("year", "month", "day") : List.<String>of()) {
                add(new Term(null, new PlanField(own.name() + "." + part, own.field(), schema, names, null, part)));
            }
            referenceOf(own.field()).ifPresent(reference -> {
                PlanTable to = tables.get(reference.schema());
                for (PlanField far : to == null ? List.<PlanField>of() : to.ownFields()) {
                    String name = own.name() + "." + far.name();
                    add(new Term(
                            null,
                            new PlanField(name, far.field(), far.owner(), far.names(), reference.forward(), null)));
                }
            });
        }
        add(Term.COUNT);
        for (PlanField own : ownFields()) {
            add(new Term("count_distinct", own));
            if (own.isNumber() || own.isDate()) {
                List.of("min", "max").forEach(figure -> add(new Term(figure, own)));
            }
            if (own.isNumber()) {
                List.of("sum", "avg", "median").forEach(figure -> add(new Term(figure, own)));
            }
        }
    }

    private Optional<GraphQlNames.Reference> referenceOf(Field field) {
        return names.references().stream()
                .filter(reference -> reference.field().equals(field.name()))
                .findFirst();
    }

    private void add(Term term) {
        terms.putIfAbsent(term.name(), term);
    }
}
