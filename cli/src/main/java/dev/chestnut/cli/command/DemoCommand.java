package dev.chestnut.cli.command;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cli.output.Text;
import dev.chestnut.cli.report.QueryReport;
import dev.chestnut.cli.report.SearchReport;
import dev.chestnut.server.v1.ExampleTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/** Works in a schema and a collection of its own, so that a user's tables are left as they are. */
@Command(
        name = "demo",
        description = "Load a small table of streets, and show a search and a query on it.",
        footer = "chestnut demo")
final class DemoCommand implements Subcommand {
    private static final String SCHEMA = ExampleTable.SCHEMA;
    private static final String COLLECTION = "demo";

    private static final String QUERY = "{ " + SCHEMA
            + "(where: {district: {eq: \"Harbor\"}, length_m: {gt: 1000}}, order_by: \"length_m\") { street length_m } }";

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
