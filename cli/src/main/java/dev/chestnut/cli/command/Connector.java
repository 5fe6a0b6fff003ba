package dev.chestnut.cli.command;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.client.ChestnutClient;
import dev.chestnut.runtime.Embedded;
import dev.chestnut.server.RunningServer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Opens the store that the settings name: a server's URL, the server that holds the data folder, or else the folder. */
final class Connector {
    private static final Duration BETWEEN_LOOKS = Duration.ofMillis(200);

    private final Settings settings;
    private final Terminal terminal;
    private boolean warnedOfModel;

    Connector(Settings settings, Terminal terminal) {
        this.settings = settings;
        this.terminal = terminal;
    }

    /** Waits for no lock and creates nothing. Its only write is that of the weights which a matched file teaches. */
    Chestnut reader() {
        if (settings.usesCluster()) {
            return cluster().open();
        }
        return byUrl().or(() -> RunningServer.find(settings.data()).map(this::client))
                .orElseGet(
                        () -> embedded().readOnly(true).readerKeepsWeights(true).open());
    }

    /** A reader that lasts. It never goes through the server that holds the folder, which may stop at any time. */
    Chestnut follower() {
        if (settings.usesCluster()) {
            return cluster().open();
        }
        return byUrl().orElseGet(() -> embedded().readOnly(true).open());
    }

    /** Waits for its turn if another command is writing. */
    Chestnut writer() {
        if (settings.usesCluster()) {
            return cluster().open();
        }
        return byUrl().orElseGet(() -> folderUnlessServed(embedded(), this::client));
    }

    /** The folder itself, with pending work done in the background, for a server to hold. */
    Chestnut owner(@Nullable String languageModel) {
        if (settings.urlIsTyped()) {
            throw new UsageException(
                    "--url names a server to use. To say where this one listens, use --host and --port.");
        }
        if (settings.servesCluster()) {
            return cluster().serve(languageModel == null ? null : settings.chatModel(languageModel));
        }
        return folderUnlessServed(embedded().background(true).languageModel(languageModel), server -> {
            throw new ChestnutException(
                    ErrorCode.CONFLICT,
                    "The server at %s already holds %s. Stop it, or name another folder with --data."
                            .formatted(server.url(), settings.data()));
        });
    }

    /** A worker needs only some of the servers, so it need not name them all. */
    ClusterConnector workersCluster() {
        if (!settings.cluster().namesAnyServer()) {
            throw new UsageException(
                    "A worker is part of a cluster. Give --cassandra-host, --qdrant-url and --pulsar-host.");
        }
        return cluster();
    }

    private ClusterConnector cluster() {
        return new ClusterConnector(
                settings.cluster(), settings.model().orElse(null), settings.workingFolder(), terminal);
    }

    boolean lacksDataFolder() {
        return settings.url().isEmpty() && !settings.usesCluster() && !Files.exists(settings.data());
    }

    /** A server may take the folder while this waits for it, and would never let go. So the wait watches for one. */
    private Chestnut folderUnlessServed(Embedded.Builder folder, Function<RunningServer, Chestnut> served) {
        Optional<RunningServer> server = RunningServer.find(settings.data());
        if (server.isPresent()) {
            return served.apply(server.get());
        }
        CompletableFuture<Chestnut> opening = CompletableFuture.supplyAsync(
                folder::open,
                task -> Thread.ofPlatform().daemon().name("open-folder").start(task));
        while (server.isEmpty()) {
            try {
                return Uninterruptibles.getUninterruptibly(opening, BETWEEN_LOOKS);
            } catch (TimeoutException stillWaiting) {
                server = RunningServer.find(settings.data());
            } catch (ExecutionException e) {
                Throwable cause = e.getCause() == null ? e : e.getCause();
                Throwables.throwIfUnchecked(cause);
                throw new IllegalStateException(cause);
            }
        }
        var unused = opening.thenAccept(Chestnut::close);
        return served.apply(server.get());
    }

    private Optional<Chestnut> byUrl() {
        return settings.url().map(url -> client(url, settings.token().orElse(null)));
    }

    private Chestnut client(RunningServer server) {
        return client(server.url().toString(), server.token());
    }

    private Chestnut client(String url, @Nullable String token) {
        Chestnut client = new ChestnutClient(url, token);
        if (settings.modelIsTyped() && !warnedOfModel) {
            warnedOfModel = true;
            terminal.warn("This command goes through a server, whose own --model is the one that counts.");
        }
        return client;
    }

    private Embedded.Builder embedded() {
        return Embedded.builder()
                .data(settings.data())
                .model(settings.model().orElse(null))
                .background(false)
                .notices(terminal::note);
    }
}
