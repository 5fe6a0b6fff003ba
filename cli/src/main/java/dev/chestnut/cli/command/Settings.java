package dev.chestnut.cli.command;

import dev.chestnut.api.Scope;
import dev.chestnut.cli.output.Format;
import dev.chestnut.embeddings.ChatModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options of every command. Each comes from the command line, or else from {@code CHESTNUT_<NAME>}. */
public final class Settings {
    private static final String DEFAULT_DATA = "chestnut-data";

    private final Invocation invocation;
    private final ClusterSettings cluster;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The data folder (default: ./" + DEFAULT_DATA + ").")
    private @Nullable String data;

    @Option(
            names = "--url",
            paramLabel = "URL",
            scope = ScopeType.INHERIT,
            description = "Use the server at this address instead of a data folder.")
    private @Nullable String url;

    @Option(names = "--token", paramLabel = "KEY", scope = ScopeType.INHERIT, description = "The key for that server.")
    private @Nullable String token;

    @Option(
            names = "--user",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The tenant (default: default).")
    private @Nullable String user;

    @Option(
            names = "--collection",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "The collection (default: default).")
    private @Nullable String collection;

    @Option(
            names = "--model",
            paramLabel = "MODEL",
            scope = ScopeType.INHERIT,
            description = "The embedding model: a hub name, a folder, a URL or none (default: the table's own).")
    private @Nullable String model;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            scope = ScopeType.INHERIT,
            description = "How to print results: table, json, jsonl or csv.")
    private @Nullable String format;

    @SuppressWarnings("unused") // Read by the parser, which then prints the help.
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    private boolean help;

    Settings(Invocation invocation) {
        this.invocation = invocation;
        this.cluster = new ClusterSettings(invocation.environment());
    }

    public ClusterSettings cluster() {
        return cluster;
    }

    /** Whether commands work on a cluster. A folder that is typed wins over one that only the environment names. */
    boolean usesCluster() {
        return url().isEmpty() && data == null && cluster.namesCluster();
    }

    /** The same for a server, which is never another's client. */
    boolean servesCluster() {
        return data == null && cluster.namesCluster();
    }

    Path workingFolder() {
        return invocation.workingFolder();
    }

    /** Tells of a mistake in any of them before a command does any work. */
    public void check() {
        data();
        url();
        token();
        tenant();
        collection();
        model();
        format();
    }

    Path data() {
        return invocation.workingFolder().resolve(setting("data", data).orElse(DEFAULT_DATA));
    }

    /** The server to use. A folder that is typed wins over an address that only the environment gives. */
    Optional<String> url() {
        if (data != null && url != null) {
            throw new UsageException("--data and --url name different places. Give only one of them.");
        }
        if (cluster.isTyped() && (data != null || url != null)) {
            throw new UsageException("A cluster's options don't go with %s. Give only one place."
                    .formatted(data != null ? "--data" : "--url"));
        }
        return data != null || cluster.isTyped() ? Optional.empty() : setting("url", url);
    }

    Optional<String> token() {
        return setting("token", token);
    }

    Optional<String> model() {
        return setting("model", model);
    }

    /** The chat endpoint that a command was given, or else the environment's. */
    Optional<String> languageModel(@Nullable String typed) {
        return setting("language-model", typed);
    }

    ChatModel chatModel(String url) {
        return ChatModel.at(url, invocation.environment());
    }

    boolean modelIsTyped() {
        return model != null;
    }

    boolean urlIsTyped() {
        return url != null;
    }

    String tenant() {
        return setting("user", user).orElse(Scope.DEFAULT_NAME);
    }

    Optional<String> collection() {
        return setting("collection", collection);
    }

    Optional<Format> format() {
        return setting("format", format).map(name -> Arguments.choice(Format.class, "--format", name));
    }

    /** The typed options that another command needs to reach the same tables. The token is a secret, and left out. */
    List<String> repeated() {
        List<String> words = new ArrayList<>(cluster.repeated());
        Optional.ofNullable(data).ifPresent(value -> words.addAll(List.of("--data", value)));
        Optional.ofNullable(url).ifPresent(value -> words.addAll(List.of("--url", value)));
        Optional.ofNullable(user).ifPresent(value -> words.addAll(List.of("--user", value)));
        Optional.ofNullable(model).ifPresent(value -> words.addAll(List.of("--model", value)));
        Optional.ofNullable(format).ifPresent(value -> words.addAll(List.of("--format", value)));
        return words;
    }

    private Optional<String> setting(String name, @Nullable String typed) {
        if (typed == null) {
            return Optional.ofNullable(invocation
                            .environment()
                            .get("CHESTNUT_" + name.toUpperCase(Locale.ROOT).replace('-', '_')))
                    .filter(value -> !value.isEmpty());
        }
        // Most often a shell variable that was not set. Falling back to the default could touch the wrong data.
        if (typed.isBlank()) {
            throw new UsageException("--" + name + " is empty. Give it a value, or leave it out.");
        }
        return Optional.of(typed);
    }
}
