package dev.chestnut.cli.command;

import dev.chestnut.api.Input;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.UnmatchedFile;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.report.MatchReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
            description = "A column that should mean the same as a field. One name will do for both. Repeatable"
                    + " (default: columns are paired with fields by their names and contents).")
    private List<String> on = new ArrayList<>();

    @Option(
            names = "--same",
            paramLabel = "COLUMN=FIELD",
            description = "A column that must equal a field. Repeatable.")
    private List<String> same = new ArrayList<>();

    @Option(names = "--top", paramLabel = "K", description = "The most stored rows to give for a row (default: 1).")
    private int top = 1;

    @Option(names = "--one-to-one", description = "Give each stored row to one input row at most.")
    private boolean oneToOne;

    @Option(names = "--where", paramLabel = "JSON", description = "Match only the stored rows that pass a filter.")
    private @Nullable String where;

    @Option(
            names = "--min-score",
            paramLabel = "SCORE",
            description = "Leave out stored rows that score less, from 0 to 1.")
    private double minScore;

    @Option(names = "--explain", description = "Say what each field added or took away.")
    private boolean explain;

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FILE",
            description = "The file to write, in the format of its ending (default: a table on a terminal, else CSV).")
    private @Nullable String output;

    @Option(
            names = "--unmatched",
            paramLabel = "FILE",
            description = "Also write the stored rows that no input row matched.")
    private @Nullable String unmatched;

    @Option(names = "--skip-bad-rows", description = "Leave out the lines that can't be read, and report them.")
    private boolean skipBadRows;

    @Option(names = "--raw", description = "Do not guard text that a spreadsheet would run as a formula.")
    private boolean raw;

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private DatabaseOptions database = new DatabaseOptions();

    MatchCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        List<MatchRequest.Pairing> fuzzy = pairings("--on", on);
        List<MatchRequest.Pairing> equal = pairings("--same", same);
        Arguments.atLeast(1, "--top", top);
        if (!(minScore >= 0 && minScore <= 1)) {
            throw new UsageException("--min-score must be from 0 to 1, not " + minScore + ".");
        }
        Map<String, ?> filter = Arguments.filter(where);
        ReadOptions readOptions = reading.toReadOptions();
        Terminal terminal = session.terminal();
        Input input = database.input(session, file, readOptions);
        Destination destination =
                Destination.of(session, output, List.of(input), terminal.width() > 0 ? Format.TABLE : Format.CSV);
        Destination leftOver = unmatched == null ? null : leftOver(unmatched, input, destination);

        MatchSummary summary = session.read(chestnut -> {
            MatchRequest match = MatchRequest.of(Tables.namedOrOnly(chestnut, session.scope(), schema))
                    .withOn(fuzzy)
                    .withSame(equal)
                    .withWhere(filter)
                    .withTop(top)
                    .withMinScore(minScore)
                    .withOneToOne(oneToOne)
                    .withExplain(explain);
            Function<@Nullable UnmatchedFile, MatchSummary> run = second -> destination.write(
                    (format, out) -> chestnut.matchFile(
                            session.scope(),
                            new MatchFileRequest(match, readOptions, format, skipBadRows, raw),
                            input,
                            out,
                            second,
                            destination.progress()),
                    MatchReport::rowsOf);
            return leftOver == null
                    ? run.apply(null)
                    : leftOver.write((format, out) -> run.apply(new UnmatchedFile(format, out)), List::of);
        });

        String sentences = MatchReport.sentences(summary, on.isEmpty());
        Entries facts = MatchReport.facts(summary);
        if (leftOver != null) {
            Path written = leftOver.file().orElseThrow();
            sentences +=
                    "\nWrote " + Text.count(summary.neverClaimed(), "unmatched stored row") + " to " + written + ".";
            facts.put("unmatched_output", written.toString());
        }
        destination.report(session, sentences, facts);
        summary.warnings().forEach(terminal::warn);
        return ExitCode.OK;
    }

    private Destination leftOver(String name, Input input, Destination results) throws IOException {
        if (name.equals("-")) {
            throw new UsageException("--unmatched needs a file's name, since standard output has the results.");
        }
        Destination leftOver = Destination.ofFile(session, "--unmatched", name, List.of(input));
        Path path = leftOver.file().orElseThrow();
        Path other = results.file().orElse(null);
        if (other != null && areOneFile(path, other)) {
            throw new UsageException("--unmatched and --output both name " + name + ". Name two files.");
        }
        return leftOver;
    }

    private static boolean areOneFile(Path one, Path other) throws IOException {
        if (Files.exists(one) && Files.exists(other)) {
            return Files.isSameFile(one, other);
        }
        return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    }

    static List<MatchRequest.Pairing> pairings(String option, List<String> given) {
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
