package dev.chestnut.cli.command;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Text;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "delete",
        description = "Delete the rows that pass a filter.",
        footer = "chestnut delete --schema airports --where '{\"state\": {\"eq\": \"TX\"}}'")
final class DeleteCommand implements Subcommand {
    private final Session session;

    @Option(names = "--schema", paramLabel = "NAME", required = true, description = "The table.")
    private String schema = "";

    @Option(
            names = "--where",
            paramLabel = "JSON",
            required = true,
            description = "The filter. To delete every row, use \"schema delete\".")
    private String where = "";

    @Mixin
    private Confirmation confirmation = new Confirmation();

    DeleteCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        Scope scope = session.scope();
        Map<String, ?> filter = Arguments.filter(where);
        String table = " from \"%s\" in collection \"%s\"".formatted(schema, scope.collection());
        confirmation.require(session.terminal(), () -> Text.count(passing(scope, filter), "row") + table);
        long deleted = session.change(chestnut -> chestnut.delete(scope, schema, filter));
        printer.outcome("Deleted " + Text.count(deleted, "row") + table + ".", new Entries().put("deleted", deleted));
        return ExitCode.OK;
    }

    private long passing(Scope scope, Map<String, ?> filter) {
        ExportRequest request = new ExportRequest(schema, filter, FileFormat.JSONL, true);
        return session.read(chestnut -> chestnut.export(scope, request, OutputStream.nullOutputStream()));
    }
}
