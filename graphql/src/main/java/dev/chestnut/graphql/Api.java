package dev.chestnut.graphql;

import dev.chestnut.api.GraphQlNames;
import graphql.schema.GraphQLSchema;
import java.util.List;
import java.util.Map;

/**
 * The GraphQL schema of a list of row schemas.
 *
 * @param serial tells it from every other, in a cache key that shouldn't keep it alive
 * @param roots what each field of the query type reads
 * @param subjects for messages: by type name, what users would call the thing whose fields the type lists
 */
record Api(
        long serial,
        GraphQLSchema schema,
        Map<String, Root> roots,
        Map<String, String> subjects,
        List<GraphQlNames> names) {
    static final String QUERY_TYPE = "Query";

    record Root(String schema, boolean aggregate) {}
}
