package dev.chestnut.cli.command;

import dev.chestnut.api.Chestnut;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.server.mcp.McpStdio;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "mcp",
        description = "Let an AI agent read the tables, by MCP on standard input and output.",
        footer = "chestnut mcp --data /srv/chestnut-data")
final class McpCommand implements Subcommand {
    private final Session session;

    McpCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() throws IOException {
        Settings settings = session.settings();
        Terminal terminal = session.terminal();
        try (Chestnut chestnut = session.connector().follower()) {
            // Agents start this from a folder of their own choosing, so the place is the first thing to check.
            String store = settings.usesCluster()
                    ? "the cluster"
                    : settings.data().toAbsolutePath().toString();
            terminal.note("Serving MCP on standard input and output, from "
                    + settings.url().orElse(store) + ".");
            new McpStdio(
                            chestnut,
                            settings.tenant(),
                            settings.collection().orElse(null),
                            terminal.out(),
                            terminal::note)
                    .serve(terminal.in());
        }
        return ExitCode.OK;
    }
}
