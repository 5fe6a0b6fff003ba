package dev.chestnut.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "put",
        description = "Declare or change a schema from a JSON file, and backfill its new indexes.",
        footer = "chestnut schema put streets.json")
final class SchemaPutCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "FILE", description = "The schema's JSON. - is standard input.")
    private String file = "";

    @Option(
            names = "--schema",
            paramLabel = "NAME",
            description = "The schema's name (default: the JSON's \"name\", or else the file's name).")
    private @Nullable String schema;

    @Option(names = "--no-wait", description = "Return at once. Backfills stay owed, and queries are right meanwhile.")
    private boolean noWait;

    SchemaPutCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        String tenant = session.settings().tenant();
        String json = session.files().text(file);
        String name = nameFor(parse(json));
        try (Chestnut chestnut = session.connector().writer()) {
            Schema stored = chestnut.schemas().put(tenant, name, json);
            long backfilled = 0;
            for (TableStatus table : chestnut.status(tenant).tables()) {
                if (table.schema().equals(stored.name()) && table.backfill() != null) {
                    backfilled += backfill(chestnut, new Scope(tenant, table.collection()), stored.name());
                }
            }
            printer.outcome(
                    "Saved schema \"%s\" with %s.%s"
                            .formatted(
                                    stored.name(),
                                    Text.count(stored.fields().size(), "field"),
                                    backfilled == 0 ? "" : " Backfilled " + Text.count(backfilled, "row") + "."),
                    new Entries().put("schema_name", stored.name()).put("rows_backfilled", backfilled));
        }
        return ExitCode.OK;
    }

    private JsonNode parse(String json) {
        try {
            return Json.MAPPER.readTree(json);
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_SCHEMA, "The schema is not valid JSON: " + Arguments.fault(e) + ".", e);
        }
    }

    private String nameFor(JsonNode definition) {
        if (schema != null) {
            return schema;
        }
        JsonNode name = definition.path("name");
        if (name.isTextual() && !name.textValue().isBlank()) {
            return name.textValue();
        }
        if (UserFiles.isNameless(file)) {
            throw new UsageException("The schema has no name. Add \"name\" to its JSON, or --schema NAME.");
        }
        return UserFiles.stem(String.valueOf(Path.of(file).getFileName())).replaceFirst("\\.schema$", "");
    }

    /** The schema is saved by now, so a model that can't be had leaves vectors owed and fails nothing. */
    private long backfill(Chestnut chestnut, Scope scope, String name) {
        Terminal terminal = session.terminal();
        if (noWait) {
            terminal.note("A backfill is owed. \"chestnut embed --collection %s\" finishes it."
                    .formatted(Text.shellWord(scope.collection())));
            return 0;
        }
        CatchUpReport rows = chestnut.catchUp(scope, new CatchUpRequest(name, false), terminal.progress());
        try {
            chestnut.catchUp(scope, new CatchUpRequest(name, true), terminal.progress());
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw e;
            }
            terminal.warn("Vectors stay owed. " + e.getMessage());
        }
        return rows.rowsBackfilled();
    }
}
