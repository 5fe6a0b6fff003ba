package dev.chestnut.server.v1;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Option;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Objects;

/** The made-up streets that a newcomer is offered. They have a schema of their own, so no user's table is touched. */
public final class ExampleTable {
    public static final String SCHEMA = "demo_streets";

    /** Tells this schema from one that a user gave the same name. */
    private static final String DESCRIPTION = "Made-up streets, loaded by chestnut demo";

    private static final String DEFINITION = """
            {"name": "%s", "description": "%s", "fields": [
              {"name": "id", "type": "integer", "primary_key": true},
              {"name": "street", "type": "string", "indexed": true},
              {"name": "district", "type": "string"},
              {"name": "length_m", "type": "integer"},
              {"name": "paved", "type": "date"}],
             "query-indexes": ["district"]}
            """.formatted(SCHEMA, DESCRIPTION);

    private ExampleTable() {}

    public static LoadReport load(Chestnut chestnut, Scope scope, Progress progress) throws IOException {
        boolean taken = chestnut.schemas().list(scope.tenant()).stream()
                .anyMatch(schema ->
                        schema.name().equals(SCHEMA) && !schema.description().equals(DESCRIPTION));
        if (taken) {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "You have a schema \"" + SCHEMA + "\" of your own. Run the demo in another folder with "
                            + Option.DATA + ".");
        }
        chestnut.schemas().put(scope.tenant(), SCHEMA, DEFINITION);
        try (InputStream example = Objects.requireNonNull(ExampleTable.class.getResourceAsStream("streets.csv"))) {
            return chestnut.load(
                    scope,
                    List.of(Input.of("streets.csv", example)),
                    LoadOptions.builder().schema(SCHEMA).replace(true).build(),
                    progress);
        }
    }
}
