package dev.chestnut.cli.command;

import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.QueryReport;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "query",
        description = "Run an exact GraphQL query.",
        footer = "chestnut query '{ airports(where: {state: {eq: \"TX\"}}, limit: 0) { iata name } }'")
final class QueryCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "GRAPHQL", description = "The query. - reads it from standard input.")
    private String query = "";

    @Option(names = "--variables", paramLabel = "JSON", description = "The values of the query's variables.")
    private @Nullable String variables;

    @Option(names = "--operation", paramLabel = "NAME", description = "Which operation to run, if there are several.")
    private @Nullable String operation;

    @Option(names = "--explain", description = "Say whether an index or a scan was used, and how many rows were read.")
    private boolean explain;

    QueryCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Printer printer = session.printer();
        QueryRequest request = new QueryRequest(
                query.equals(UserFiles.STANDARD_INPUT) ? session.files().text(query) : query,
                Arguments.json("--variables", variables, "'{\"state\": \"TX\"}'"),
                operation);
        QueryResult result = session.read(chestnut -> chestnut.query(session.scope(), request));
        new QueryReport(result, explain).print(printer);
        return result.errors().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
