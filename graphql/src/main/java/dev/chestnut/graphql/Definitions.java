package dev.chestnut.graphql;

import static graphql.Scalars.GraphQLBoolean;
import static graphql.Scalars.GraphQLInt;
import static graphql.Scalars.GraphQLString;
import static graphql.schema.GraphQLList.list;
import static graphql.schema.GraphQLNonNull.nonNull;

import dev.chestnut.api.FieldType;
import graphql.schema.GraphQLArgument;
import graphql.schema.GraphQLFieldDefinition;
import graphql.schema.GraphQLInputObjectField;
import graphql.schema.GraphQLInputObjectType;
import graphql.schema.GraphQLInputType;
import graphql.schema.GraphQLOutputType;
import graphql.schema.GraphQLScalarType;
import graphql.schema.GraphQLTypeReference;
import org.jspecify.annotations.Nullable;

/** Short ways to write the parts of a GraphQL schema. */
final class Definitions {
    private Definitions() {}

    static GraphQLScalarType scalar(FieldType type) {
        return switch (type) {
            case INTEGER -> GraphQLInt;
            case LONG -> ExactNumbers.BIG_INT;
            case FLOAT -> ExactNumbers.FLOAT;
            case BOOLEAN -> GraphQLBoolean;
            case STRING, DATE, TIMESTAMP, TIME, UUID -> GraphQLString;
        };
    }

    static GraphQLInputObjectType withConnectives(GraphQLInputObjectType.Builder type, GraphQLTypeReference self) {
        return type.field(input("and", list(nonNull(self)), "Passes all of these."))
                .field(input("or", list(nonNull(self)), "Passes at least one of these."))
                .field(input("not", self, "Doesn't pass this."))
                .build();
    }

    static GraphQLArgument.Builder argument(String name, GraphQLInputType type, String description) {
        return GraphQLArgument.newArgument().name(name).type(type).description(description);
    }

    static GraphQLInputObjectField input(String name, GraphQLInputType type, @Nullable String description) {
        return GraphQLInputObjectField.newInputObjectField()
                .name(name)
                .type(type)
                .description(description)
                .build();
    }

    static GraphQLFieldDefinition field(String name, GraphQLOutputType type, @Nullable String description) {
        return GraphQLFieldDefinition.newFieldDefinition()
                .name(name)
                .type(type)
                .description(description)
                .build();
    }
}
