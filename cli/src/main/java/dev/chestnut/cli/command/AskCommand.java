package dev.chestnut.cli.command;

import dev.chestnut.api.AskRequest;
import dev.chestnut.api.AskResult;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.report.AskReport;
import dev.chestnut.embeddings.ChatModel;
import dev.chestnut.graphql.ask.Asker;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "ask",
        description = "Answer a question with GraphQL that a language model plans.",
        footer = "chestnut ask \"How many airports are in Texas?\" --language-model http://127.0.0.1:8080/v1#NAME")
final class AskCommand implements Subcommand {
    private final Session session;

    @Parameters(paramLabel = "QUESTION", description = "The question, in your own words.")
    private String question = "";

    @Option(
            names = "--language-model",
            paramLabel = "URL#NAME",
            description = "An OpenAI-compatible chat endpoint, and its model (default: the server's).")
    private @Nullable String languageModel;

    @Option(names = "--schema", paramLabel = "NAME", description = "The table to ask about (default: any).")
    private @Nullable String schema;

    @Option(names = "--limit", paramLabel = "N", description = "The most rows or groups to show (default: 100).")
    private int limit = AskRequest.DEFAULT_LIMIT;

    AskCommand(Session session) {
        this.session = session;
    }

    /** A model that is named here is called from here, since no caller may tell a server where to connect. */
    @Override
    public int run() {
        Printer printer = session.printer();
        AskRequest request =
                AskRequest.of(question).withSchema(schema).withLimit(Arguments.atLeast(1, "--limit", limit));
        Optional<ChatModel> model =
                session.settings().languageModel(languageModel).map(session.settings()::chatModel);
        AskResult result = session.read(chestnut -> model.isPresent()
                ? new Asker(chestnut, model.get()).ask(session.scope(), request)
                : chestnut.ask(session.scope(), request));
        new AskReport(result).print(printer);
        return result.questions().isEmpty() ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
