package dev.chestnut.cluster;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.CqlSessionBuilder;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.net.HostAndPort;
import com.google.common.reflect.Reflection;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cassandra.Cassandra;
import dev.chestnut.cluster.cassandra.CassandraSettings;
import dev.chestnut.cluster.pulsar.PulsarPipeline;
import dev.chestnut.cluster.qdrant.TestQdrant;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.local.lucene.LuceneSpellingIndex;
import dev.chestnut.local.lucene.LuceneVectorIndex;
import dev.chestnut.runtime.TestModels;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Gives each test a cluster with an empty catalog, and so with no table. Search is in Qdrant if a real one is given, and
 * otherwise in Lucene, since the stand-in is too slow for these tests.
 */
final class TestCluster implements BeforeEachCallback, AfterEachCallback {
    private static CqlSession session;
    private static Cassandra cassandra;

    /** While set, spelling and vectors fail as they do when their server is down. */
    volatile boolean searchIsDown;

    private boolean usesSharedServers = true;
    private boolean needsQdrant;
    private Path folder;
    private LuceneSpellingIndex spelling;
    private LuceneVectorIndex vectors;
    private TestQdrant qdrant;
    private SearchIndexes search;

    /** For a test that starts its own, so that the shared ones are not started too. */
    static TestCluster withOwnServers() {
        TestCluster cluster = new TestCluster();
        cluster.usesSharedServers = false;
        return cluster;
    }

    /** For a test whose processes must share their search, even if in the stand-in. */
    void searchInQdrant() {
        needsQdrant = true;
    }

    /** For looking at Cassandra as a person would. */
    static synchronized CqlSession cql() {
        if (session == null) {
            CassandraSettings settings = Servers.shared().cassandra();
            HostAndPort host =
                    HostAndPort.fromString(settings.hosts().getFirst()).withDefaultPort(9042);
            CqlSessionBuilder builder = CqlSession.builder()
                    .addContactPoint(new InetSocketAddress(host.getHost(), host.getPort()))
                    .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                            .withString(
                                    DefaultDriverOption.LOAD_BALANCING_POLICY_CLASS, "DcInferringLoadBalancingPolicy")
                            .withString(DefaultDriverOption.REQUEST_CONSISTENCY, "LOCAL_QUORUM")
                            .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofMinutes(1))
                            .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                            .withBoolean(DefaultDriverOption.NETTY_DAEMON, true)
                            .build());
            if (settings.credentials() != null) {
                builder.withAuthCredentials(
                        settings.credentials().username(),
                        settings.credentials().password());
            }
            session = builder.build();
        }
        return session;
    }

    static synchronized Cassandra cassandra() {
        if (cassandra == null) {
            cassandra = Cassandra.open(Servers.shared().cassandra());
        }
        return cassandra;
    }

    @Override
    public void beforeEach(ExtensionContext context) throws IOException {
        if (usesSharedServers) {
            cassandra().catalog("engine").removeAll("");
        }
        searchIsDown = false;
        folder = Files.createTempDirectory("chestnut-search");
        spelling = new LuceneSpellingIndex(folder.resolve("spelling"), true);
        vectors = new LuceneVectorIndex(folder.resolve("vectors"), true);
        qdrant = usesSharedServers && (needsQdrant || TestQdrant.isReal())
                ? new TestQdrant(cassandra().catalog("search"))
                : null;
        search = qdrant == null ? new Borrowed(spelling, vectors) : qdrant.open();
    }

    @Override
    public void afterEach(ExtensionContext context) throws IOException {
        if (qdrant != null) {
            qdrant.afterEach(context);
        }
        if (folder != null) {
            spelling.close();
            vectors.close();
            MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
        }
    }

    /** Ports whose process does its own work, as a command's does. */
    ClusterPorts open() {
        return open(true, null);
    }

    ClusterPorts open(boolean joinsWorkers, String flow) {
        return open(Servers.shared(), joinsWorkers, flow);
    }

    ClusterPorts open(Servers servers, boolean joinsWorkers, String flow) {
        return open(
                servers,
                names -> new Borrowed(
                        switchable(SpellingIndex.class, search.spelling()),
                        switchable(VectorIndex.class, search.vectors())),
                joinsWorkers,
                flow);
    }

    static ClusterPorts open(Servers servers, SearchIndexes.Source search, boolean joinsWorkers, String flow) {
        return ClusterPorts.open(
                servers.cassandra(),
                search,
                servers.pulsar(flow),
                new PulsarPipeline.Participation(
                        joinsWorkers, new ModelChoice(null, TestModels.LETTERS), notice -> {}));
    }

    private <T> T switchable(Class<T> port, T index) {
        return Reflection.newProxy(port, (proxy, method, arguments) -> {
            if (searchIsDown) {
                throw new ChestnutException(ErrorCode.UNAVAILABLE, "The search server is down.");
            }
            return call(index, method, arguments);
        });
    }

    /** Throws what the method throws. */
    static Object call(Object target, Method method, Object... arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** Indexes that outlive the ports, as a server's do. */
    record Borrowed(SpellingIndex spelling, VectorIndex vectors) implements SearchIndexes {
        @Override
        public void close() {}
    }
}
