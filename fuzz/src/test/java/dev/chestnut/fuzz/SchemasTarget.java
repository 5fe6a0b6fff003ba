package dev.chestnut.fuzz;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.expectEqual;
import static dev.chestnut.fuzz.Oracles.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.GraphQlNames;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.core.schema.SchemaReader;
import dev.chestnut.core.schema.SchemaWriter;

/** A schema's JSON, which is read, written, and put both as a new schema and over one that has rows. */
public final class SchemasTarget {
    private static final String TENANT = Scope.DEFAULT_NAME;

    private SchemasTarget() {}

    public static void fuzzerTestOneInput(byte[] input) {
        String json = new String(input, UTF_8);
        Schema schema = unlessRefused(() -> SchemaReader.read("t", json, false).schema())
                .orElse(null);
        if (schema == null) {
            return;
        }
        expectEqual(SchemaReader.read("t", SchemaWriter.write(schema), false).schema(), schema, "It reads back");
        try (Chestnut chestnut = Stores.filled()) {
            unlessRefused(() ->
                    chestnut.schemas().put(TENANT, SchemaRequest.of("u", json).withLenient(true)));
            unlessRefused(() ->
                    chestnut.schemas().put(TENANT, SchemaRequest.of("t", json).withYes(true)));
            for (GraphQlNames names : chestnut.graphQlNames(TENANT)) {
                String fields = String.join(" ", names.inRows().values());
                QueryResult result =
                        chestnut.query(Scope.DEFAULT, QueryRequest.of("{" + names.rows() + "{" + fields + "}}"));
                expect(result.errors().isEmpty(), "Its fields can't be queried", result.errors());
            }
            var report = chestnut.check(TENANT, Progress.NONE);
            expect(
                    report.tables().stream().allMatch(table -> table.faults().isEmpty()),
                    "The indexes differ from the rows",
                    report);
        }
    }
}
