package dev.chestnut.cli.command;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.CollectionInfo;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.api.TableStatus;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.core.schema.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = "collection",
        description = "List or delete collections, the named sets of tables.",
        footer = "chestnut collection list")
record CollectionCommand(Session session) implements CommandGroup {
    @Override
    public List<Subcommand> children() {
        return List.of(new ListAll(session), new Delete(session));
    }

    @Command(
            name = "list",
            description = "List the collections, with how many tables and rows each holds.",
            footer = "chestnut collection list --format json")
    record ListAll(Session session) implements Subcommand {
        @Override
        public int run() {
            Printer printer = session.printer();
            String tenant = session.settings().tenant();
            List<Map<String, @Nullable Object>> rows = session.look(chestnut -> {
                List<TableStatus> tables = chestnut.status(tenant).tables();
                return chestnut.collections().list(tenant).stream()
                        .map(collection -> row(collection, tables))
                        .toList();
            });
            List<String> columns = List.of("collection", "tables", "rows", "description", "name", "tags");
            printer.rows(printer.format() == Format.TABLE ? columns.subList(0, 4) : columns, rows);
            if (rows.isEmpty()) {
                session.terminal().note(session.nothingLoaded());
            }
            return ExitCode.OK;
        }

        private static Map<String, @Nullable Object> row(CollectionInfo collection, List<TableStatus> tables) {
            Predicate<TableStatus> inside = table -> table.collection().equals(collection.id());
            return new Entries()
                    .put("collection", collection.id())
                    .put("tables", tables.stream().filter(inside).count())
                    .put("rows", Tables.rows(tables, inside))
                    .put("description", collection.description())
                    .put("name", collection.name())
                    .put("tags", collection.tags())
                    .toMap();
        }
    }

    @Command(
            name = "delete",
            description = "Delete a collection with all of its rows. Schemas stay.",
            footer = "chestnut collection delete geo")
    static final class Delete extends Deletion {
        @Parameters(paramLabel = "NAME", description = "The collection.")
        private String name = "";

        Delete(Session session) {
            super(session);
        }

        @Override
        long count() {
            Scope scope = scope();
            return session.look(chestnut -> {
                List<String> known = chestnut.collections().list(scope.tenant()).stream()
                        .map(CollectionInfo::id)
                        .toList();
                if (!known.contains(name)) {
                    throw new ChestnutException(
                            ErrorCode.NOT_FOUND,
                            "There is no collection \"" + name + "\". " + Suggestions.offer(name, known));
                }
                return Tables.rows(Tables.in(chestnut, scope), table -> true);
            });
        }

        @Override
        long delete(long maxRows) {
            Scope scope = scope();
            return session.change(chestnut -> chestnut.collections().delete(scope, maxRows));
        }

        @Override
        String describe(String rows) {
            return "collection \"" + name + "\" and its " + rows;
        }

        private Scope scope() {
            return new Scope(session.settings().tenant(), name);
        }
    }
}
