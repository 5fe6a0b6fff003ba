package dev.chestnut.cli.command;

import dev.chestnut.api.ExportRequest;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Text;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "export",
        description = "Write a table's rows as CSV, TSV, JSON, JSON Lines, Excel or Parquet.",
        footer = "chestnut export --schema airports --where '{\"state\": {\"eq\": \"TX\"}}' --output texas.xlsx")
final class ExportCommand implements Subcommand {
    private final Session session;

    @Option(names = "--schema", paramLabel = "NAME", description = "The table (default: the collection's only one).")
    private @Nullable String schema;

    @Option(names = "--where", paramLabel = "JSON", description = "Write only the rows that pass a filter.")
    private @Nullable String where;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write, in the format of its ending (default: CSV on standard output).")
    private @Nullable String output;

    @Option(names = "--raw", description = "Do not guard text that a spreadsheet would run as a formula.")
    private boolean raw;

    ExportCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Map<String, ?> filter = Arguments.filter(where);
        Destination destination = Destination.of(session, output, List.of(), Format.CSV);
        long rows = session.read(chestnut -> {
            String table = Tables.namedOrOnly(chestnut, session.scope(), schema);
            return destination.write(
                    (format, out) -> chestnut.export(
                            session.scope(),
                            ExportRequest.of(table, format).withWhere(filter).withRaw(raw),
                            out),
                    List::of);
        });
        destination
                .file()
                .ifPresent(file -> session.printer()
                        .outcome(
                                "Wrote " + Text.count(rows, "row") + " to " + file + ".",
                                new Entries().put("exported", rows).put("output", file.toString())));
        return ExitCode.OK;
    }
}
