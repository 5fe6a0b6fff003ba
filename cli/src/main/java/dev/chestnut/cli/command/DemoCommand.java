package dev.chestnut.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.ReadOptions;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.report.MatchReport;
import dev.chestnut.cli.report.QueryReport;
import dev.chestnut.cli.report.SearchReport;
import dev.chestnut.server.v1.ExampleTable;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Works in a schema and a collection of its own, so that a user's tables are left as they are. */
@Command(
        name = "demo",
        description = "Load a small table of streets, and show a search, a query and a match on it.",
        footer = "chestnut demo")
final class DemoCommand implements Subcommand {
    private static final String SCHEMA = ExampleTable.SCHEMA;
    private static final String COLLECTION = "demo";

    private static final String QUERY = "{ " + SCHEMA
            + "(where: {district: {eq: \"Harbor\"}, length_m: {gt: 1000}}, order_by: \"length_m\") { street length_m } }";

    /** Someone else's list of the streets, with other spellings. */
    private static final String REPAIRS = """
            Street,District,Length (m)
            Chestnut Street,Harbor,1240
            Saint Brendan Avenue,Harbor,1530
            Lighthose Road,Harbor,940
            Walnut Street,Old Town,2440
            Viaduct Approach,Docklands,75
            """;

    private final Session session;

    DemoCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        Terminal terminal = session.terminal();
        Scope scope = new Scope(session.settings().tenant(), COLLECTION);
        try (Chestnut chestnut = session.connector().writer()) {
            LoadReport report = ExampleTable.load(chestnut, scope, terminal.progress());
            report.warnings().forEach(terminal::warn);
            terminal.say("Loaded %s into \"%s\" in collection \"%s\"."
                    .formatted(Text.count(report.stored(), "made-up street"), SCHEMA, COLLECTION));

            search(chestnut, scope, "Search finds a row by what you meant:", "Chestnut Street");
            search(chestnut, scope, "It forgives typos, and needs no list of abbreviations:", "saint brendon avenue");
            announce("GraphQL finds rows exactly:", "query", QUERY, "--collection", COLLECTION);
            new QueryReport(chestnut.query(scope, QueryRequest.of(QUERY)), false).print(printer);
            match(chestnut, scope);
        }
        terminal.println("");
        terminal.say("Load a table of your own:  " + command("load", "FILE"));
        terminal.say("Remove the example:        " + command("schema", "delete", SCHEMA, "--everywhere"));
        return ExitCode.OK;
    }

    private void search(Chestnut chestnut, Scope scope, String title, String text) {
        announce(title, "search", text, "--collection", COLLECTION, "--limit", "1");
        SearchRequest request = SearchRequest.of(text).withLimit(1);
        SearchReport.print(chestnut.search(scope, request), session.printer());
    }

    private void match(Chestnut chestnut, Scope scope) throws IOException {
        List<String> words = new ArrayList<>(List.of("match", "-", "--collection", COLLECTION, "--one-to-one"));
        if (session.settings().format().isEmpty()) {
            words.addAll(List.of("--format", "table"));
        }
        Terminal terminal = session.terminal();
        terminal.println("\nMatch reconciles another list with the table, and pairs the columns itself:\n");
        terminal.say("$ " + command(words.toArray(String[]::new)) + " <<'END'");
        terminal.println(REPAIRS + "END");
        MatchRequest request = MatchRequest.of(SCHEMA).withOneToOne(true).withKeepWeights(false);
        Input repairs = Input.of("stdin", new ByteArrayInputStream(REPAIRS.getBytes(UTF_8)));
        MatchSummary summary = Destination.of(session, null, List.of(), Format.TABLE)
                .write(
                        (format, out) -> chestnut.matchFile(
                                scope,
                                new MatchFileRequest(request, ReadOptions.DEFAULTS, format),
                                repairs,
                                out,
                                Progress.NONE),
                        MatchReport::rowsOf);
        MatchReport.sentences(summary, true).lines().forEach(terminal::say);
    }

    private void announce(String title, String... words) {
        session.terminal().println("\n" + title + "\n");
        session.terminal().say("$ " + command(words));
    }

    private String command(String... words) {
        return Stream.of(
                        List.of(session.program()),
                        List.of(words),
                        session.settings().repeated())
                .flatMap(List::stream)
                .map(Text::shellWord)
                .collect(Collectors.joining(" "));
    }
}
