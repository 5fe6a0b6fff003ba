package dev.chestnut.graphql;

import static dev.chestnut.graphql.Definitions.field;
import static dev.chestnut.graphql.Definitions.input;
import static dev.chestnut.graphql.Definitions.scalar;
import static dev.chestnut.graphql.Definitions.withConnectives;
import static graphql.Scalars.GraphQLInt;
import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import com.google.common.base.CaseFormat;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.query.Attribute;
import dev.chestnut.core.query.FieldNames;
import dev.chestnut.core.query.Measure;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Table;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectField;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLObjectType;
import graphql.schema.GraphQLTypeReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Makes the types of one table's aggregate: a group with its figures, and the conditions of {@code having}.
 *
 * @param root the table's top-level field, which the types are named after
 */
record GroupTypes(Table table, String root, TypeNames typeNames, FieldFilters fieldFilters) {
    GraphQLObjectType groupType() {
        GraphQLObjectType.Builder type = GraphQLObjectType.newObject()
                .name(typeNames.claim(root, "Aggregate"))
                .field(field("key", nonNull(list(GraphQLString)), "The group's value of each group_by field, as text."))
                .field(field("count", nonNull(GraphQLInt), "How many rows the group has."));
        for (Measure.Function function : Measure.Function.values()) {
            List<GraphQLFieldDefinition> figures = new ArrayList<>();
            FieldNames.of(table).inRows().forEach((name, attribute) -> {
                if (attribute instanceof Attribute.Stored(Column column) && function.appliesTo(column.type())) {
                    figures.add(field(name, scalar(new Measure(function, column).type()), null));
                }
            });
            if (!figures.isEmpty()) {
                String id = function.id();
                String name = figuresTypeName(function, "");
                GraphQLObjectType figuresType =
                        GraphQLObjectType.newObject().name(name).fields(figures).build();
                type.field(
                        field(id, nonNull(figuresType), "The " + id + " of each field, over rows that have a value."));
            }
        }
        GraphQLObjectType built = type.build();
        typeNames.describe(built.getName(), "A group of \"%s\"".formatted(table.name()));
        return built;
    }

    GraphQLInputObjectType havingType() {
        String name = typeNames.claim(root, "Having");
        typeNames.describe(name, "A group of \"%s\"".formatted(table.name()));
        GraphQLInputObjectType.Builder type = GraphQLInputObjectType.newInputObject()
                .name(name)
                .field(input("count", fieldFilters.of(FieldType.INTEGER), null));
        for (Measure.Function function : Measure.Function.values()) {
            List<GraphQLInputObjectField> figures = new ArrayList<>();
            FieldNames.of(table).inFilters().forEach((field, attribute) -> {
                if (attribute instanceof Attribute.Stored(Column column) && function.appliesTo(column.type())) {
                    figures.add(input(field, fieldFilters.of(new Measure(function, column).type()), null));
                }
            });
            if (!figures.isEmpty()) {
                type.field(input(
                        function.id(),
                        GraphQLInputObjectType.newInputObject()
                                .name(figuresTypeName(function, "Having"))
                                .fields(figures)
                                .build(),
                        null));
            }
        }
        return withConnectives(type, GraphQLTypeReference.typeRef(name));
    }

    private String figuresTypeName(Measure.Function function, String ending) {
        String name =
                typeNames.claim(root, CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, function.name()) + ending);
        typeNames.describe(name, "The %s of \"%s\"".formatted(function.id(), table.name()));
        return name;
    }
}
