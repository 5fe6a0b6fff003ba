package dev.chestnut.graphql;

import static dev.chestnut.graphql.Definitions.input;
import static dev.chestnut.graphql.Definitions.scalar;
import static graphql.Scalars.GraphQLBoolean;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import dev.chestnut.api.FieldType;
import dev.chestnut.core.query.Operator;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLScalarType;
import java.util.EnumMap;
import java.util.Map;

/** The input types that hold the operators, one for each type of field. Each is made when it is first needed. */
final class FieldFilters {
    static final Map<FieldType, String> TRUSTGRAPH_NAMES =
            Map.of(FieldType.STRING, "StringFilter", FieldType.INTEGER, "IntFilter", FieldType.FLOAT, "FloatFilter");

    private final TypeNames typeNames;
    private final Map<FieldType, GraphQLInputObjectType> made = new EnumMap<>(FieldType.class);

    FieldFilters(TypeNames typeNames) {
        this.typeNames = typeNames;
    }

    GraphQLInputObjectType of(FieldType type) {
        return made.computeIfAbsent(type, this::make);
    }

    private GraphQLInputObjectType make(FieldType fieldType) {
        String name = TRUSTGRAPH_NAMES.get(fieldType);
        if (name == null) {
            name = fieldType == FieldType.LONG ? "BigIntFilter" : typeNames.claim(fieldType.id(), "Filter");
        }
        typeNames.describe(name, "A filter on a field of type " + fieldType.id());
        GraphQLScalarType scalar = scalar(fieldType);
        GraphQLInputObjectType.Builder type =
                GraphQLInputObjectType.newInputObject().name(name);
        for (Operator operator : Operator.forType(fieldType)) {
            GraphQLInputType operand = scalar;
            if (operator == Operator.IN || operator == Operator.NOT_IN) {
                operand = list(nonNull(scalar));
            } else if (operator == Operator.IS_NULL) {
                operand = GraphQLBoolean;
            }
            type.field(input(operator.id(), operand, operator.description()));
        }
        if (fieldType == FieldType.STRING) {
            type.field(input(Operator.IGNORE_CASE, GraphQLBoolean, "Makes the operators beside it ignore case."));
        }
        return type.build();
    }
}
