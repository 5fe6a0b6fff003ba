package dev.chestnut.cli.command;

import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.report.MatchReport;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "match",
        description = "Find the best stored rows for every row of a file.",
        footer = "chestnut match invoices.csv --schema vendors --on Supplier=name --same Zip=zip --output matched.xlsx")
final class MatchCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "FILE", description = "The rows to look up. - is standard input.")
    private String file = "";

    @Option(names = "--schema", paramLabel = "NAME", description = "The table (default: the collection's only one).")
    private @Nullable String schema;

    @Option(
            names = "--on",
            paramLabel = "COLUMN=FIELD",
            required = true,
            description = "A column that should mean the same as a field. One name will do for both. Repeatable.")
    private List<String> on = new ArrayList<>();

    @Option(
            names = "--same",
            paramLabel = "COLUMN=FIELD",
            description = "A column that must equal a field. Repeatable.")
    private List<String> same = new ArrayList<>();

    @Option(names = "--top", paramLabel = "K", description = "The most stored rows to give for a row (default: 1).")
    private int top = 1;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write, in the format of its ending (default: a table on a terminal, else CSV).")
    private @Nullable String output;

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    MatchCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        List<MatchRequest.Pairing> fuzzy = pairings("--on", on);
        List<MatchRequest.Pairing> equal = pairings("--same", same);
        Arguments.atLeast(1, "--top", top);
        ReadOptions readOptions = reading.toReadOptions();
        Terminal terminal = session.terminal();
        Input input = session.files().input(file);
        Destination destination =
                Destination.of(session, output, List.of(input), terminal.width() > 0 ? Format.TABLE : Format.CSV);

        MatchSummary summary = session.read(chestnut -> {
            MatchRequest match =
                    new MatchRequest(Tables.namedOrOnly(chestnut, session.scope(), schema), fuzzy, equal, top);
            return destination.write(
                    (format, out) -> chestnut.matchFile(
                            session.scope(),
                            new MatchFileRequest(match, readOptions, format),
                            input,
                            out,
                            destination.progress()),
                    MatchReport::rowsOf);
        });

        Optional<Path> written = destination.file();
        if (written.isPresent()) {
            session.printer()
                    .outcome(
                            MatchReport.sentence(summary) + "\nWrote "
                                    + Text.harmless(written.get().toString()) + ".",
                            MatchReport.facts(summary)
                                    .put("output", written.get().toString()));
        } else {
            terminal.note(MatchReport.sentence(summary));
        }
        summary.warnings().forEach(terminal::warn);
        return ExitCode.OK;
    }

    private static List<MatchRequest.Pairing> pairings(String option, List<String> given) {
        return given.stream().map(pair -> pairing(option, pair)).toList();
    }

    private static MatchRequest.Pairing pairing(String option, String given) {
        // A heading may hold an equals sign, and a field's name can't.
        int equals = given.lastIndexOf('=');
        String column = (equals < 0 ? given : given.substring(0, equals)).strip();
        String field = given.substring(equals + 1).strip();
        if (column.isEmpty() || field.isEmpty()) {
            throw new UsageException(option + " must be COLUMN=FIELD, such as Supplier=name, not \"" + given + "\".");
        }
        return new MatchRequest.Pairing(column, field);
    }
}
