package dev.chestnut.cli.command;

import dev.chestnut.api.DuplicatesFileRequest;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.DuplicatesSummary;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.report.DuplicatesReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "duplicates",
        description = "Group the rows of a table that are one thing, and change nothing.",
        footer = "chestnut duplicates --schema vendors --on name --on city --output groups.xlsx")
final class DuplicatesCommand implements Subcommand {
    private final Session session;

    @Option(names = "--schema", paramLabel = "NAME", description = "The table (default: the collection's only one).")
    private @Nullable String schema;

    @Option(
            names = "--on",
            paramLabel = "FIELD",
            description = "A field that should mean the same. Repeatable (default: every field but the key).")
    private List<String> on = new ArrayList<>();

    @Option(names = "--same", paramLabel = "FIELD", description = "A field that must be equal. Repeatable.")
    private List<String> same = new ArrayList<>();

    @Option(names = "--where", paramLabel = "JSON", description = "Compare only the rows that pass a filter.")
    private @Nullable String where;

    @Option(names = "--explain", description = "Say what each field added or took away.")
    private boolean explain;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description =
                    "Write every row with its group, in the format of the file's ending (default: print the groups).")
    private @Nullable String output;

    @Option(names = "--raw", description = "Do not guard text that a spreadsheet would run as a formula.")
    private boolean raw;

    DuplicatesCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Map<String, ?> filter = Arguments.filter(where);
        List<String> fuzzy = fields("--on", on);
        List<String> equal = fields("--same", same);
        Terminal terminal = session.terminal();
        Destination destination =
                Destination.of(session, output, List.of(), terminal.width() > 0 ? Format.TABLE : Format.CSV);
        boolean everyRow = output != null && !destination.isTable();

        DuplicatesSummary summary = session.read(chestnut -> {
            DuplicatesRequest request = new DuplicatesRequest(
                    Tables.namedOrOnly(chestnut, session.scope(), schema), fuzzy, equal, filter, explain);
            return destination.write(
                    (format, out) -> chestnut.duplicatesFile(
                            session.scope(),
                            new DuplicatesFileRequest(request, format, everyRow, raw),
                            out,
                            destination.progress()),
                    DuplicatesReport::rowsOf);
        });

        destination.report(session, DuplicatesReport.sentences(summary), DuplicatesReport.facts(summary));
        summary.warnings().forEach(terminal::warn);
        return ExitCode.OK;
    }

    private static List<String> fields(String option, List<String> given) {
        return given.stream()
                .flatMap(names -> Arguments.fields(option, names).stream())
                .toList();
    }
}
