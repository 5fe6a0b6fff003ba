package dev.chestnut.cli.command;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Format;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.databases.Database;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/** What every command of one run shares: the settings, the terminal, the user's files and the way to the store. */
public final class Session {
    private final Invocation invocation;
    private final Settings settings;
    private final Connector connector;
    private final UserFiles files;

    public Session(Invocation invocation) {
        this.invocation = invocation;
        this.settings = new Settings(invocation);
        this.connector = new Connector(settings, invocation.terminal());
        this.files = new UserFiles(invocation.workingFolder(), invocation.terminal());
    }

    public Settings settings() {
        return settings;
    }

    String program() {
        return invocation.program();
    }

    Terminal terminal() {
        return invocation.terminal();
    }

    void onStop(Runnable action) {
        invocation.onStop().accept(action);
    }

    Connector connector() {
        return connector;
    }

    UserFiles files() {
        return files;
    }

    Optional<Database> database(String argument) {
        return Database.at(argument, invocation.workingFolder(), invocation.environment());
    }

    Printer printer() {
        return new Printer(terminal(), settings.format().orElse(Format.TABLE));
    }

    Scope scope() {
        return new Scope(settings.tenant(), settings.collection().orElse(Scope.DEFAULT_NAME));
    }

    /** Runs a call that only reads, and has an answer even when nothing is loaded. */
    <T> T look(Function<Chestnut, T> call) {
        try (Chestnut chestnut = connector.reader()) {
            return call.apply(chestnut);
        }
    }

    /** Runs a call that reads tables, and so has no answer when nothing is loaded. */
    <T> T read(Function<Chestnut, T> call) {
        return look(chestnut -> {
            if (chestnut.schemas().list(settings.tenant()).isEmpty()) {
                throw new ChestnutException(ErrorCode.NOT_FOUND, nothingLoaded());
            }
            return call.apply(chestnut);
        });
    }

    /** Runs a call that changes what is stored already. Where nothing is, it creates no data folder. */
    <T> T change(Function<Chestnut, T> call) {
        if (connector.lacksDataFolder()) {
            throw new ChestnutException(ErrorCode.NOT_FOUND, nothingLoaded());
        }
        try (Chestnut chestnut = connector.writer()) {
            return call.apply(chestnut);
        }
    }

    /** For commands that work on the folder's files, which hold every tenant's data and so are never served. */
    Path dataFolder() {
        if (settings.url().isPresent()) {
            throw new UsageException(
                    "This command works on a data folder, and not through a server. Run it where the data is, with --data.");
        }
        if (settings.usesCluster()) {
            throw new UsageException(
                    "This command works on a data folder. A cluster is backed up with Cassandra's snapshots: see docs/cluster.md.");
        }
        return settings.data();
    }

    String nothingLoaded() {
        String tenant = settings.tenant().equals(Scope.DEFAULT_NAME) ? "" : " for user \"" + settings.tenant() + "\"";
        String place = settings.url()
                .map(url -> "at " + url)
                .orElseGet(() -> settings.usesCluster() ? "in the cluster" : "in " + settings.data());
        return "Nothing is loaded %s%s. Load a table with \"chestnut load FILE\", or try \"chestnut demo\"."
                .formatted(place, tenant);
    }
}
