package dev.chestnut.cli.command;

import java.util.List;
import java.util.Optional;

/** Every command, by name. Each is made only when asked for, because loading them all would slow every start. */
public final class Commands {
    public static final String WORKER = "worker";

    /** In the order of the help. */
    public static final List<String> NAMES = List.of(
            "demo",
            "load",
            "search",
            "suggest",
            "query",
            "ask",
            "match",
            "duplicates",
            "decisions",
            "export",
            "delete",
            "embed",
            "schema",
            "collection",
            "status",
            "check",
            "backup",
            "restore",
            "serve",
            "mcp",
            "keys",
            WORKER);

    /** A program of its own. Its launcher passes this name as the first argument. */
    public static final String ROW_EMBEDDINGS = "tg-invoke-row-embeddings";

    private Commands() {}

    public static Optional<Subcommand> named(String name, Session session) {
        return Optional.ofNullable(
                switch (name) {
                    case "demo" -> new DemoCommand(session);
                    case "load" -> new LoadCommand(session);
                    case "search" -> new SearchCommand(session);
                    case "suggest" -> new SuggestCommand(session);
                    case "query" -> new QueryCommand(session);
                    case "ask" -> new AskCommand(session);
                    case "match" -> new MatchCommand(session);
                    case "duplicates" -> new DuplicatesCommand(session);
                    case "decisions" -> new DecisionsCommand(session);
                    case "export" -> new ExportCommand(session);
                    case "delete" -> new DeleteCommand(session);
                    case "embed" -> new EmbedCommand(session);
                    case "schema" -> new SchemaCommand(session);
                    case "collection" -> new CollectionCommand(session);
                    case "status" -> new StatusCommand(session);
                    case "check" -> new CheckCommand(session);
                    case "backup" -> new BackupCommand(session);
                    case "restore" -> new RestoreCommand(session);
                    case "serve" -> new ServeCommand(session);
                    case "mcp" -> new McpCommand(session);
                    case "keys" -> new KeysCommand(session);
                    case WORKER -> new WorkerCommand(session);
                    case ROW_EMBEDDINGS -> new RowEmbeddingsCommand(session);
                    default -> null;
                });
    }
}
