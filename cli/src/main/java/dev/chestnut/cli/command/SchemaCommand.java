package dev.chestnut.cli.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.Schema;
import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.report.SchemaReport;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "schema",
        description = "List, show, declare, change or delete schemas.",
        footer = "chestnut schema show streets")
record SchemaCommand(Session session) implements CommandGroup {
    @Override
    public List<Subcommand> children() {
        return List.of(new ListAll(session), new Show(session), new SchemaPutCommand(session), new Delete(session));
    }

    @Command(name = "list", description = "List the schemas.", footer = "chestnut schema list --format json")
    record ListAll(Session session) implements Subcommand {
        @Override
        public int run() {
            Printer printer = session.printer();
            List<Schema> schemas = session.look(
                    chestnut -> chestnut.schemas().list(session.settings().tenant()));
            SchemaReport.list(schemas, printer);
            if (schemas.isEmpty()) {
                session.terminal().note(session.nothingLoaded());
            }
            return ExitCode.OK;
        }
    }

    @Command(
            name = "show",
            description = "Show a schema's fields and indexes. As JSON, it is what \"schema put\" takes.",
            footer = "chestnut schema show streets --format json > streets.json")
    static final class Show implements Subcommand {
        private final Session session;

        @Parameters(paramLabel = "NAME", description = "The schema.")
        private String name = "";

        Show(Session session) {
            this.session = session;
        }

        @Override
        public int run() throws IOException {
            Printer printer = session.printer();
            switch (printer.format()) {
                case TABLE -> describe(schema(), session.terminal());
                case CSV -> SchemaReport.fields(schema(), printer);
                case JSON, JSONL -> printer.json(definition());
            }
            return ExitCode.OK;
        }

        private Schema schema() {
            return session.read(
                    chestnut -> chestnut.schemas().get(session.settings().tenant(), name));
        }

        /** The stored JSON may have no name, or another. With this one, putting it back changes this schema. */
        private JsonNode definition() throws IOException {
            String tenant = session.settings().tenant();
            ObjectNode named = Json.MAPPER.createObjectNode().put("name", name);
            String json = session.read(chestnut -> {
                // The etag is read first, so that a change in between makes the copy stale and is never overwritten.
                named.put("etag", chestnut.schemas().get(tenant, name).etag());
                return chestnut.schemas().definition(tenant, name);
            });
            Json.MAPPER
                    .readTree(json)
                    .properties()
                    .forEach(entry -> named.putIfAbsent(entry.getKey(), entry.getValue()));
            return named.without("edited_from");
        }

        private static void describe(Schema schema, Terminal terminal) {
            terminal.say(schema.name()
                    + (schema.inferred() ? " (inferred)" : " (declared)")
                    + (schema.description().isEmpty() ? "" : ": " + schema.description()));
            terminal.println("");
            SchemaReport.describe(schema, terminal);
        }
    }

    @Command(
            name = "delete",
            description = "Delete a schema's rows in the collection.",
            footer = "chestnut schema delete streets --everywhere")
    static final class Delete extends Deletion {
        @Parameters(paramLabel = "NAME", description = "The schema.")
        private String name = "";

        @Option(names = "--everywhere", description = "Delete its rows in every collection, and the schema itself.")
        private boolean everywhere;

        Delete(Session session) {
            super(session);
        }

        @Override
        long count() {
            Scope scope = session.scope();
            return session.read(chestnut -> {
                String known = chestnut.schemas().get(scope.tenant(), name).name();
                return Tables.rows(
                        everywhere ? chestnut.status(scope.tenant()).tables() : Tables.in(chestnut, scope),
                        table -> table.schema().equals(known));
            });
        }

        @Override
        long delete(long maxRows) {
            Scope scope = session.scope();
            return session.change(chestnut -> everywhere
                    ? chestnut.schemas().delete(scope.tenant(), name, maxRows)
                    : chestnut.schemas().deleteRows(scope, name, maxRows));
        }

        @Override
        String describe(String rows) {
            return everywhere
                    ? "schema \"%s\" and its %s in all collections".formatted(name, rows)
                    : "%s of \"%s\" in collection \"%s\""
                            .formatted(rows, name, session.scope().collection());
        }

        @Override
        String afterword() {
            return everywhere ? "" : " The schema stays; --everywhere deletes that too.";
        }
    }
}
