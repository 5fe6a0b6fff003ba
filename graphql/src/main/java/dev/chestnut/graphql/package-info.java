/** GraphQL over row schemas. It knows no store, and leaves what a query means to {@code core.query}. */
package dev.chestnut.graphql;
