package dev.chestnut.cli.command;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.CatchUpReport;
import dev.chestnut.api.CatchUpRequest;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.SchemaResult;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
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

    @Option(
            names = "--no-wait",
            description = "Return at once. Backfills stay pending, and queries are right meanwhile.")
    private boolean noWait;

    @Option(
            names = "--dry-run",
            description = "Say which stored values it would discard or read as null, and change nothing.")
    private boolean dryRun;

    @Mixin
    private Confirmation confirmation = new Confirmation();

    SchemaPutCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        String tenant = session.settings().tenant();
        String json = session.files().text(file);
        String name = nameFor(parse(json));
        SchemaRequest request = SchemaRequest.of(name, json);
        Saved saved = dryRun
                ? session.look(chestnut -> new Saved(
                        chestnut.schemas().put(tenant, request.withYes(true).withDryRun(true)), 0))
                : confirmation.make(session, (chestnut, yes) -> save(chestnut, tenant, request.withYes(yes)));
        SchemaResult result = saved.result();
        printer.outcome(
                "%s schema \"%s\" with %s.%s"
                        .formatted(
                                dryRun ? "Dry run, nothing changed: would save" : "Saved",
                                name,
                                Text.count(result.schema().fields().size(), "field"),
                                saved.backfilled() == 0
                                        ? ""
                                        : " Backfilled " + Text.count(saved.backfilled(), "row") + "."),
                new Entries()
                        .put("schema_name", name)
                        .put("rows_backfilled", saved.backfilled())
                        .putAll(result.warnings().isEmpty() ? Map.of() : Map.of("warnings", result.warnings())));
        result.warnings().forEach(session.terminal()::warn);
        return ExitCode.OK;
    }

    private record Saved(SchemaResult result, long backfilled) {}

    private Saved save(Chestnut chestnut, String tenant, SchemaRequest request) {
        SchemaResult result = chestnut.schemas().put(tenant, request);
        long backfilled = 0;
        for (TableStatus table : chestnut.status(tenant).tables()) {
            if (table.schema().equals(request.name()) && table.backfill() != null) {
                backfilled += backfill(chestnut, new Scope(tenant, table.collection()), request.name());
            }
        }
        return new Saved(result, backfilled);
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

    /** The schema is saved by now, so a model that can't be had leaves vectors pending and fails nothing. */
    private long backfill(Chestnut chestnut, Scope scope, String name) {
        Terminal terminal = session.terminal();
        if (noWait) {
            terminal.note("A backfill is pending. \"chestnut embed --collection %s\" finishes it."
                    .formatted(Text.shellWord(scope.collection())));
            return 0;
        }
        CatchUpRequest request = CatchUpRequest.ALL.withSchema(name);
        CatchUpReport rows = chestnut.catchUp(scope, request.withVectors(false), terminal.progress());
        try {
            chestnut.catchUp(scope, request, terminal.progress());
        } catch (ChestnutException e) {
            if (e.code() != ErrorCode.MODEL_UNAVAILABLE) {
                throw e;
            }
            terminal.warn("Vectors stay pending. " + e.getMessage());
        }
        return rows.rowsBackfilled();
    }
}
