package dev.chestnut.cli.command;

import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_DATACENTER;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_HOST;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_KEYSPACE;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_PASSWORD;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_REPLICATION_FACTOR;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_TLS;
import static dev.chestnut.cli.command.ClusterOption.CASSANDRA_USERNAME;
import static dev.chestnut.cli.command.ClusterOption.FLOW;
import static dev.chestnut.cli.command.ClusterOption.NO_WORKERS;
import static dev.chestnut.cli.command.ClusterOption.PUBSUB_BACKEND;
import static dev.chestnut.cli.command.ClusterOption.PULSAR_ADMIN_URL;
import static dev.chestnut.cli.command.ClusterOption.PULSAR_API_KEY;
import static dev.chestnut.cli.command.ClusterOption.PULSAR_HOST;
import static dev.chestnut.cli.command.ClusterOption.PULSAR_LISTENER;
import static dev.chestnut.cli.command.ClusterOption.PULSAR_TENANT;
import static dev.chestnut.cli.command.ClusterOption.QDRANT_API_KEY;
import static dev.chestnut.cli.command.ClusterOption.QDRANT_REPLICATION_FACTOR;
import static dev.chestnut.cli.command.ClusterOption.QDRANT_SHARD_NUMBER;
import static dev.chestnut.cli.command.ClusterOption.QDRANT_URL;
import static dev.chestnut.cli.command.ClusterOption.TLS_CA;

import com.google.common.base.Splitter;
import dev.chestnut.api.Chestnut;
import dev.chestnut.cli.output.Terminal;
import dev.chestnut.cluster.ClusterPorts;
import dev.chestnut.cluster.cassandra.CassandraSettings;
import dev.chestnut.cluster.pulsar.PulsarPipeline;
import dev.chestnut.cluster.pulsar.PulsarSettings;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.cluster.qdrant.QdrantIndexes;
import dev.chestnut.cluster.qdrant.QdrantSettings;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.LanguageModel;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.runtime.internal.Assembly;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Opens a Chestnut over the cluster that the settings name. A server that they don't name is where TrustGraph has it. */
final class ClusterConnector {
    private static final String NAME = "[\\w.-]+";
    private static final String NAME_IN_WORDS = "letters, digits, dots, dashes and underscores";

    private final ClusterSettings settings;
    private final ModelChoice models;
    private final Terminal terminal;
    private final @Nullable Path trustedCertificates;

    ClusterConnector(ClusterSettings settings, @Nullable String model, Path workingFolder, Terminal terminal) {
        this.settings = settings;
        this.models = new ModelChoice(model == null ? null : Embedders.canonicalName(model), Embedders.DEFAULT_MODEL);
        this.terminal = terminal;
        this.trustedCertificates =
                settings.text(TLS_CA).map(workingFolder::resolve).orElse(null);
        if (trustedCertificates != null && !Files.isRegularFile(trustedCertificates)) {
            throw ClusterSettings.invalid(TLS_CA, trustedCertificates.toString(), "a file that exists");
        }
    }

    /** For one command. */
    Chestnut open() {
        return open(Set.of(), false, null);
    }

    /** For a server, which finishes pending work in the background and, unless told not to, runs every worker. */
    Chestnut serve(@Nullable LanguageModel languageModel) {
        return open(settings.isOn(NO_WORKERS) ? Set.of() : EnumSet.allOf(Worker.class), true, languageModel);
    }

    Chestnut work(Set<Worker> workers) {
        return open(workers, false, null);
    }

    private Chestnut open(Set<Worker> workers, boolean background, @Nullable LanguageModel languageModel) {
        Assembly assembly = new Assembly(
                new Embedders(terminal::note), models, Ranker.bundled(), background, terminal::note, languageModel);
        QdrantSettings qdrant = qdrant();
        ClusterPorts ports = ClusterPorts.open(
                cassandra(),
                names -> new QdrantIndexes(qdrant, names),
                pulsar(),
                new PulsarPipeline.Participation(!settings.isOn(NO_WORKERS), models, terminal::note));
        Chestnut chestnut = assembly.over(ports);
        if (!workers.isEmpty()) {
            ports.work(workers, chestnut);
        }
        return chestnut;
    }

    private CassandraSettings cassandra() {
        Optional<String> username = settings.text(CASSANDRA_USERNAME);
        Optional<String> password = settings.text(CASSANDRA_PASSWORD);
        if (username.isPresent() != password.isPresent()) {
            throw new UsageException("Give both --cassandra-username and --cassandra-password, or neither.");
        }
        String hosts = settings.matching(
                        CASSANDRA_HOST, "[^/,]+(,[^/,]+)*", "HOST or HOST:PORT, or several with commas")
                .orElse("cassandra");
        return new CassandraSettings(
                Splitter.on(',').trimResults().splitToList(hosts),
                username.map(name -> new CassandraSettings.Credentials(name, password.orElseThrow()))
                        .orElse(null),
                settings.text(CASSANDRA_DATACENTER).orElse(null),
                settings.count(CASSANDRA_REPLICATION_FACTOR).orElse(null),
                settings.text(CASSANDRA_KEYSPACE).orElse(CassandraSettings.DEFAULT_KEYSPACE),
                "",
                settings.isOn(CASSANDRA_TLS),
                trustedCertificates);
    }

    private QdrantSettings qdrant() {
        return new QdrantSettings(
                httpUrl(QDRANT_URL).orElse(URI.create("http://localhost:6333")),
                settings.text(QDRANT_API_KEY).orElse(null),
                settings.count(QDRANT_REPLICATION_FACTOR).orElse(QdrantSettings.DEFAULT_REPLICATION_FACTOR),
                settings.count(QDRANT_SHARD_NUMBER).orElse(1),
                trustedCertificates);
    }

    private PulsarSettings pulsar() {
        var unused = settings.matching(PUBSUB_BACKEND, "pulsar", "pulsar");
        String url = settings.matching(
                        PULSAR_HOST,
                        "pulsar(\\+ssl)?://(\\[[\\p{XDigit}:]+]|" + NAME + ")([:,/].*)?",
                        "a URL such as pulsar://HOST:6650")
                .orElse("pulsar://pulsar:6650");
        String host = url.replaceFirst(".*?//(\\[.*?]|[^:,/]+).*", "$1");
        URI usualAdmin =
                URI.create(url.startsWith("pulsar+ssl") ? "https://" + host + ":8443" : "http://" + host + ":8080");
        return new PulsarSettings(
                url,
                httpUrl(PULSAR_ADMIN_URL).orElse(usualAdmin),
                settings.text(PULSAR_API_KEY).orElse(null),
                settings.text(PULSAR_LISTENER).orElse(null),
                settings.matching(PULSAR_TENANT, NAME, NAME_IN_WORDS).orElse(PulsarSettings.DEFAULT_TENANT),
                settings.matching(FLOW, NAME, NAME_IN_WORDS).orElse(null),
                trustedCertificates);
    }

    private Optional<URI> httpUrl(ClusterOption option) {
        return settings.matching(
                        option,
                        "https?://(\\[[\\p{XDigit}:]+]|" + NAME + ")(:\\d{1,5})?/?",
                        "a URL such as http://HOST:PORT")
                .map(URI::create);
    }
}
