package dev.chestnut.cli.command;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Chestnut;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.server.ChestnutServer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the data folder or the cluster over HTTP, and finish pending work in the background.",
        footer = "chestnut serve --port 8088")
final class ServeCommand implements Subcommand {
    private static final int HIGHEST_PORT = 0xFFFF;

    private final Session session;

    @Option(
            names = "--host",
            paramLabel = "HOST",
            description = "The address to listen on (default: " + ChestnutServer.DEFAULT_HOST
                    + "). Any but a loopback one needs a key.")
    private String host = ChestnutServer.DEFAULT_HOST;

    @Option(
            names = "--port",
            paramLabel = "PORT",
            description = "The port (default: " + ChestnutServer.DEFAULT_PORT + "). 0 takes any free one.")
    private int port = ChestnutServer.DEFAULT_PORT;

    @Option(
            names = "--allow-origin",
            paramLabel = "ORIGIN",
            description = "Let the pages of a site, such as http://127.0.0.1:3333, call the server. Repeatable.")
    private List<String> origins = new ArrayList<>();

    @Option(
            names = "--language-model",
            paramLabel = "URL#NAME",
            description = "Answer questions through this OpenAI-compatible chat endpoint and model.")
    private @Nullable String languageModel;

    ServeCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new UsageException("--port must be from 0 to " + HIGHEST_PORT + ", not " + port + ".");
        }
        Printer printer = session.printer();
        Terminal terminal = session.terminal();
        Path data = session.settings().data();
        boolean onCluster = session.settings().servesCluster();
        CountDownLatch stop = new CountDownLatch(1);
        try (Chestnut chestnut = session.connector()
                .owner(session.settings().languageModel(languageModel).orElse(null))) {
            session.onStop(stop::countDown);
            ChestnutServer.Builder builder = ChestnutServer.builder(chestnut)
                    .host(host)
                    .port(port)
                    .allowOrigins(origins)
                    .notices(terminal::note);
            try (ChestnutServer server = (onCluster ? builder : builder.advertiseIn(data)).start()) {
                Entries entries = new Entries().put("url", server.url().toString());
                printer.outcome(
                        "Serving " + (onCluster ? "the cluster" : data) + " at " + server.url(),
                        onCluster ? entries : entries.put("data", data.toString()));
                terminal.note(
                        chestnut.keys().required()
                                ? "Requests need a key. Ctrl-C stops the server."
                                : "There are no keys, so any program on this machine may connect. Ctrl-C stops the server.");
                if (!origins.isEmpty() && !chestnut.keys().required()) {
                    terminal.note("So may the pages of " + String.join(", ", origins) + ", to read and to write.");
                }
                terminal.note("Open that address in a browser for the console.");
                Uninterruptibles.awaitUninterruptibly(stop);
                terminal.note("Stopping, once the requests in flight are done.");
            }
        }
        return ExitCode.OK;
    }
}
