package dev.chestnut.graphql.ask;

import dev.chestnut.api.Field;
import dev.chestnut.api.FieldType;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.Schema;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A field that a plan may name: a table's own, one of a row that it references, or a part of a date.
 *
 * @param name in a plan, such as {@code delay}, {@code origin.city} or {@code day.month}
 * @param owner the schema that has the field
 * @param names the owner's
 * @param relation GraphQL's name for the referenced row
 */
record PlanField(
        String name,
        Field field,
        Schema owner,
        GraphQlNames names,
        @Nullable String relation,
        @Nullable String datePart) {

    FieldType type() {
        return field.type();
    }

    boolean isNumber() {
        return type() == FieldType.INTEGER || type() == FieldType.LONG || type() == FieldType.FLOAT;
    }

    /** A number that measures something, rather than one that names a row. */
    boolean isQuantity() {
        return isNumber() && field.references() == null && !owner.key().contains(field.name());
    }

    boolean isDate() {
        return type() == FieldType.DATE || type() == FieldType.TIMESTAMP;
    }

    boolean isOwn() {
        return relation == null && datePart == null;
    }

    String inRows() {
        return Objects.requireNonNull(names.inRows().get(field.name()));
    }

    /** As {@code order_by} and {@code group_by} take it. */
    String path() {
        return (relation == null ? "" : relation + ".") + inRows() + (datePart == null ? "" : "." + datePart);
    }

    /** A filter on the owner's rows. */
    Map<String, ?> ownersFilter(Map<String, ?> operators) {
        return Map.of(Objects.requireNonNull(names.inFilters().get(field.name())), operators);
    }

    /** A filter on the rows of the plan's table. */
    Map<String, ?> filter(Map<String, ?> operators) {
        return relation == null ? ownersFilter(operators) : Map.of(relation, ownersFilter(operators));
    }
}
