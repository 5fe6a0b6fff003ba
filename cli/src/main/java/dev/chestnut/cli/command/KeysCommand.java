package dev.chestnut.cli.command;

import dev.chestnut.api.ApiKey;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.NewKey;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "keys",
        description = "Create, list or revoke the keys that a server accepts.",
        footer = "chestnut keys create --name reports --read-only")
record KeysCommand(Session session) implements CommandGroup {
    @Override
    public List<Subcommand> children() {
        return List.of(new Create(session), new ListAll(session), new Revoke(session));
    }

    private static Entries facts(ApiKey key) {
        return new Entries()
                .put("id", key.id())
                .put("name", key.name())
                .put("user", key.tenant())
                .put("read_only", key.readOnly())
                .put("created", key.created());
    }

    @Command(
            name = "create",
            description = "Create a key for the tenant that --user names, and print its token.",
            footer = "chestnut keys create --user acme --name reports --read-only")
    static final class Create implements Subcommand {
        private final Session session;

        @Option(names = "--name", paramLabel = "TEXT", description = "What the key is for, to know it by in the list.")
        private String name = "";

        @Option(names = "--read-only", description = "The key may read, and change nothing.")
        private boolean readOnly;

        Create(Session session) {
            this.session = session;
        }

        @Override
        public int run() {
            Printer printer = session.printer();
            NewKey created;
            try (Chestnut chestnut = session.connector().writer()) {
                created = chestnut.keys().create(session.settings().tenant(), name, readOnly);
            }
            ApiKey key = created.key();
            printer.outcome(created.token(), facts(key).put("token", created.token()));
            session.terminal()
                    .note("Created %s key %s for user \"%s\". Keep its token: it is not shown again."
                            .formatted(key.readOnly() ? "read-only" : "read-write", key.id(), key.tenant()));
            return ExitCode.OK;
        }
    }

    @Command(
            name = "list",
            description = "List the keys of every tenant, without their tokens.",
            footer = "chestnut keys list")
    record ListAll(Session session) implements Subcommand {
        @Override
        public int run() {
            Printer printer = session.printer();
            List<ApiKey> keys = session.look(chestnut -> chestnut.keys().list());
            printer.rows(
                    List.of("id", "name", "user", "read_only", "created"),
                    keys.stream().map(key -> facts(key).toMap()).toList());
            if (keys.isEmpty() && printer.format() == Format.TABLE) {
                session.terminal().note("There are no keys. \"chestnut keys create\" makes one.");
            }
            return ExitCode.OK;
        }
    }

    @Command(
            name = "revoke",
            description = "Revoke a key. A running server refuses it at once.",
            footer = "chestnut keys revoke 3f9c2a71")
    static final class Revoke implements Subcommand {
        private final Session session;

        @Parameters(paramLabel = "ID", description = "The key's id, from \"keys list\".")
        private String id = "";

        @SuppressWarnings("unused") // Revoking never asks, but scripts add this to whatever removes something.
        @Option(
                names = {"-y", "--yes"},
                hidden = true)
        private boolean yes;

        Revoke(Session session) {
            this.session = session;
        }

        @Override
        public int run() {
            Printer printer = session.printer();
            if (session.connector().lacksDataFolder()) {
                throw new ChestnutException(
                        ErrorCode.NOT_FOUND,
                        "There are no keys in " + session.settings().data()
                                + ". Name the server's folder with --data.");
            }
            try (Chestnut chestnut = session.connector().writer()) {
                chestnut.keys().revoke(id);
                printer.outcome("Revoked key " + id + ".", new Entries().put("revoked", id));
                if (chestnut.keys().list().isEmpty()) {
                    session.terminal().warn("That was the last key. From its next start, a server will ask for none.");
                }
            }
            return ExitCode.OK;
        }
    }
}
