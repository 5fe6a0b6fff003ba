package dev.chestnut.cli.command;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.api.FileFormat;
import java.io.OutputStream;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "delete",
        description = "Delete the rows that pass a filter.",
        footer = "chestnut delete --schema airports --where '{\"state\": {\"eq\": \"TX\"}}'")
final class DeleteCommand extends Deletion {
    @Option(names = "--schema", paramLabel = "NAME", required = true, description = "The table.")
    private String schema = "";

    @Option(
            names = "--where",
            paramLabel = "JSON",
            required = true,
            description = "The filter. To delete every row, use \"schema delete\".")
    private String where = "";

    DeleteCommand(Session session) {
        super(session);
    }

    @Override
    long count() {
        ExportRequest request = new ExportRequest(schema, Arguments.filter(where), FileFormat.JSONL, true);
        return session.read(chestnut -> chestnut.export(session.scope(), request, OutputStream.nullOutputStream()));
    }

    @Override
    long delete(long maxRows) {
        Map<String, ?> filter = Arguments.filter(where);
        return session.change(chestnut -> chestnut.delete(session.scope(), schema, filter, maxRows));
    }

    @Override
    String describe(String rows) {
        return "%s from \"%s\" in collection \"%s\""
                .formatted(rows, schema, session.scope().collection());
    }
}
