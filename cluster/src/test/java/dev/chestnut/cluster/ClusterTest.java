package dev.chestnut.cluster;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Match;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.core.table.Table;
import dev.chestnut.runtime.EngineTest;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.internal.Assembly;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.RegisterExtension;

/** An engine test that is about the cluster itself. */
abstract class ClusterTest extends EngineTest {
    static final String KEYSPACE = "chestnut_test_default";

    @RegisterExtension
    final TestCluster cluster = new TestCluster();

    /** A collection and a flow that no other test has used, for tests that look at partitions and topics. */
    final String unique = "t" + Long.toHexString(ThreadLocalRandom.current().nextLong());

    private final List<Runnable> closings = new ArrayList<>();

    @Override
    protected String model() {
        return TestModels.LETTERS;
    }

    @Override
    protected Backend openPorts() {
        return cluster.open();
    }

    /** Another engine on the cluster, which shares no lock or cache with the first. */
    Chestnut over(Backend opened) {
        Chestnut other = new Assembly(
                        models, new ModelChoice(null, TestModels.LETTERS), Ranker.bundled(), false, notice -> {})
                .over(opened);
        closeLater(other::close);
        return other;
    }

    void closeLater(Runnable closing) {
        closings.add(closing);
    }

    /** Starts standing workers in an engine of their own. */
    @CanIgnoreReturnValue
    Chestnut work(String flow, Worker... workers) {
        ClusterPorts opened = cluster.open(false, flow);
        Chestnut other = over(opened);
        opened.work(Set.of(workers), other);
        return other;
    }

    @AfterEach
    void closeOthers() {
        closings.forEach(Runnable::run);
    }

    Table table(String collection, String schema) {
        return new Tenants(ports.catalog()).view(TENANT).table(collection, schema);
    }

    List<String> found(String text) {
        return search(text).matches().stream().map(Match::text).toList();
    }

    static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInSameThread();
    }

    static String csv(String header, int rows, IntFunction<String> row) {
        return IntStream.range(0, rows).mapToObj(row).collect(joining("\n", header + "\n", ""));
    }
}
