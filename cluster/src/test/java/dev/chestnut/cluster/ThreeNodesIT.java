package dev.chestnut.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.IndexDefinition;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Progress;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.QueryResult;
import dev.chestnut.api.Scope;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.internal.Assembly;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Too slow for every build. Run it by name: {@code ./scripts/test -pl cluster -am -Dtest=ThreeNodesIT}. */
class ThreeNodesIT {
    private static final int ROWS = 60_000;

    @RegisterExtension
    final TestCluster cluster = TestCluster.withOwnServers();

    @Test
    void nodeKilledDuringALoad_losesAndDoublesNothing() {
        try (Servers servers = Servers.start("--nodes", "3", "--only", "cassandra", "--only", "pulsar")) {
            servers.requireRunning();
            Path pidFile = Path.of(servers.variables().get("CLUSTER_FOLDER"), "cassandra-2", "pid");
            ProcessHandle node = ProcessHandle.of(Long.parseLong(Assertions.contentOf(pidFile.toFile(), UTF_8)))
                    .orElseThrow();
            ModelChoice none = new ModelChoice(ModelChoice.NONE, TestModels.LETTERS);
            try (Chestnut chestnut = new Assembly(new TestModels(), none, Ranker.bundled(), false, notice -> {})
                    .over(cluster.open(servers, true, null))) {
                String lots = ClusterTest.csv("lot,bay", ROWS, lot -> lot + ",B" + lot % 10);
                LoadOptions options = LoadOptions.builder()
                        .replace(true)
                        .indexes(List.of(new IndexDefinition(List.of("bay"), false)))
                        .build();

                AtomicBoolean killed = new AtomicBoolean();

                LoadReport report = chestnut.load(
                        Scope.DEFAULT,
                        List.of(Input.of("lots.csv", new ByteArrayInputStream(lots.getBytes(UTF_8)))),
                        options,
                        (step, done, total) -> {
                            if (step == Progress.Step.STORING && done > total * 2 / 3) {
                                killed.compareAndSet(false, node.destroyForcibly());
                            }
                        });

                assertThat(killed).isTrue();
                assertThat(report.rowsAfter()).isEqualTo(ROWS);
                assertThat(report.warnings()).isEmpty();
                assertThat(lots(chestnut, "{}"))
                        .isEqualTo(IntStream.range(0, ROWS)
                                .mapToObj(lot -> Map.of("lot", lot))
                                .toList());
                assertThat(lots(chestnut, "{bay: {eq: \"B7\"}}")).hasSize(ROWS / 10);
                assertThat(chestnut.check(Scope.DEFAULT.tenant(), Progress.NONE)
                                .tables()
                                .getFirst()
                                .faults())
                        .isEmpty();
            }
        }
    }

    private static List<?> lots(Chestnut chestnut, String where) {
        QueryResult result =
                chestnut.query(Scope.DEFAULT, QueryRequest.of("{ lots(where: " + where + ", limit: 0) { lot } }"));
        assertThat(result.errors()).isEmpty();
        return (List<?>) result.data().get("lots");
    }
}
