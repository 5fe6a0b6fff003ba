package dev.chestnut.cli.command;

import dev.chestnut.api.SearchRequest;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.SearchReport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "search",
        description = "Find the stored values that a text most likely means, with their rows.",
        footer = "chestnut search \"Chestnut Street\" --schema streets")
final class SearchCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "TEXT", description = "What to look for, spelled any way.")
    private String text = "";

    @Option(names = "--schema", paramLabel = "NAME", description = "The table to search (default: all).")
    private @Nullable String schema;

    @Option(names = "--index", paramLabel = "F[,F]", description = "The fuzzy index to search (default: all).")
    private @Nullable String index;

    @Option(
            names = "--where",
            paramLabel = "JSON",
            description = "Search only the rows that pass a filter, such as " + Arguments.FILTER_EXAMPLE + ".")
    private @Nullable String where;

    @Option(names = "--limit", paramLabel = "N", description = "The most matches to show (default: 10).")
    private int limit = SearchRequest.DEFAULT_LIMIT;

    @Option(names = "--rows", paramLabel = "N", description = "The most rows to show for a match (default: 5).")
    private int rows = SearchRequest.DEFAULT_ROWS;

    @Option(names = "--min-score", paramLabel = "SCORE", description = "Leave out matches below this score, 0 to 1.")
    private double minScore;

    @Option(names = "--explain", description = "Say why each value matched.")
    private boolean explain;

    SearchCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        if (!(minScore >= 0 && minScore <= 1)) {
            throw new UsageException("--min-score must be from 0 to 1, such as 0.5.");
        }
        Printer printer = session.printer();
        SearchRequest request = new SearchRequest(
                text,
                schema,
                index,
                Arguments.filter(where),
                Arguments.atLeast(1, "--limit", limit),
                Arguments.atLeast(0, "--rows", rows),
                minScore,
                explain);
        SearchReport.print(session.read(chestnut -> chestnut.search(session.scope(), request)), printer);
        return ExitCode.OK;
    }
}
