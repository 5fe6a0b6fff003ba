package dev.chestnut.cli.command;

import com.google.common.collect.Lists;
import dev.chestnut.api.SearchRequest;
import dev.chestnut.api.SuggestRequest;
import dev.chestnut.api.Suggestion;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "suggest",
        description = "Complete a text as type-ahead does, with the commonest values first.",
        footer = "chestnut suggest \"chestn\" --schema streets")
final class SuggestCommand implements Subcommand {
    private static final List<String> COLUMNS = List.of("text", "row_count", "schema_name", "index_name");

    private final Session session;

    @Parameters(paramLabel = "TEXT", description = "What has been typed. Its last word is a prefix.")
    private String text = "";

    @Option(names = "--schema", paramLabel = "NAME", description = "The table to look in (default: all).")
    private @Nullable String schema;

    @Option(names = "--index", paramLabel = "F[,F]", description = "The fuzzy index to look in (default: all).")
    private @Nullable String index;

    @Option(
            names = "--where",
            paramLabel = "JSON",
            description = "Take only the rows that pass a filter, such as " + Arguments.FILTER_EXAMPLE + ".")
    private @Nullable String where;

    @Option(names = "--limit", paramLabel = "N", description = "The most values to show (default: 10).")
    private int limit = SearchRequest.DEFAULT_LIMIT;

    SuggestCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Printer printer = session.printer();
        SuggestRequest request = new SuggestRequest(
                text, schema, index, Arguments.filter(where), Arguments.atLeast(1, "--limit", limit));
        List<Map<String, @Nullable Object>> matches =
                session.read(chestnut -> chestnut.suggest(session.scope(), request)).stream()
                        .map(SuggestCommand::json)
                        .toList();
        switch (printer.format()) {
            case JSON -> printer.json(Map.of("matches", matches));
            case JSONL -> matches.forEach(printer::json);
            case TABLE, CSV -> printer.rows(COLUMNS, matches);
        }
        return ExitCode.OK;
    }

    private static Map<String, @Nullable Object> json(Suggestion found) {
        return new Entries()
                .put("schema_name", found.schemaName())
                .put("index_name", found.indexName())
                .put("index_value", found.indexValue())
                .put("text", found.text())
                .put("score", found.score())
                .put("row_count", found.rowCount())
                .put("rows", found.rows())
                .put(
                        "parts",
                        Lists.transform(
                                found.parts(),
                                part -> new Entries()
                                        .put("text", part.text())
                                        .put("marked", part.marked())
                                        .toMap()))
                .toMap();
    }
}
