package dev.chestnut.api;

import java.util.List;
import java.util.Map;

/**
 * What GraphQL calls a schema and its fields, since it changes the names that it doesn't allow.
 *
 * @param rows the top-level field that lists the rows
 * @param aggregate the top-level field that aggregates them
 * @param inRows each field's name in a row, by its declared name. The built-in fields are in {@code builtIn}
 * @param inFilters likewise in a filter
 * @param builtIn the names of {@code _id}, {@code _source}, {@code _score} and {@code _cursor}, which a field can take
 * @param references its fields that hold the key of another schema, and that GraphQL follows
 */
public record GraphQlNames(
        String schema,
        String rows,
        String aggregate,
        Map<String, String> inRows,
        Map<String, String> inFilters,
        Map<String, String> builtIn,
        List<Reference> references) {
    /**
     * The two ways along a field that holds a key.
     *
     * @param field its declared name
     * @param schema the one whose key it holds
     * @param forward in this schema's rows and filters, the name of the row that is referenced
     * @param backward in that schema's rows, the name of the list of rows that reference one
     */
    public record Reference(String field, String schema, String forward, String backward) {}
}
