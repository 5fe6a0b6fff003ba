package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.cluster.pulsar.Worker;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How the cluster's options choose a place, and what is refused before any server is contacted. */
final class ClusterOptionsTest {
    @TempDir
    Path folder;

    private ServerSocket notCassandra;
    private Shell onCluster;

    /** Every address leads to a socket of this test's, which hangs up. */
    @BeforeEach
    void listen() throws IOException {
        notCassandra = new ServerSocket(0, 0, InetAddress.getLoopbackAddress());
        Thread.ofPlatform().daemon().start(() -> {
            try {
                while (true) {
                    notCassandra.accept().close();
                }
            } catch (IOException closed) {
                // The test is over.
            }
        });
        onCluster = Shell.in(folder)
                .with("CASSANDRA_HOST", address())
                .with("QDRANT_URL", "http://" + address())
                .with("PULSAR_HOST", "pulsar://" + address());
        onCluster.write("streets.csv", "name\nELM CT\n");
    }

    @AfterEach
    void close() throws IOException {
        notCassandra.close();
    }

    @Test
    void unreachableCassandra_isNamed_andNothingGoesToAFolder() {
        assertThat(onCluster.run("load", "streets.csv").failure())
                .contains("Cannot connect to Cassandra at " + address());
        assertThat(folder.resolve("chestnut-data")).doesNotExist();
    }

    @Test
    void typedFolder_winsOverTheEnvironment_andOneVariableAloneIsIgnored() {
        onCluster.run("load", "streets.csv", "--data", "chestnut-data").succeeded();

        assertThat(Shell.in(folder)
                        .with("QDRANT_URL", "http://" + address())
                        .run("export", "--schema", "streets", "--format", "jsonl")
                        .lines())
                .containsExactly("{\"name\":\"ELM CT\"}");
    }

    @Test
    void halfACluster_isRefused() {
        assertThat(onCluster.with("PULSAR_HOST", "").run("status").misuse()).contains("--pulsar-host (or PULSAR_HOST)");
        assertThat(Shell.in(folder)
                        .run("--store-uri=http://" + address(), "status")
                        .misuse())
                .contains("--cassandra-host", "--pulsar-host")
                .doesNotContain("--qdrant-url");
        assertThat(Shell.in(folder).run("worker", "row-embeddings").misuse()).contains("--cassandra-host");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            schema list --cassandra-replication-factor 0 | a whole number
            status --cassandra-username ada              | both
            status --pulsar-host broker:6650             | pulsar://HOST
            status --qdrant-url qdrant                   | http://HOST
            status --pubsub-backend kafka                | must be pulsar
            status --flow a:b                            | letters, digits
            status --tls-ca missing.pem                  | a file that exists
            status --flow x --data here                  | don't go with --data
            worker rows-write                            | rows-write-cassandra
            backup copy                                  | snapshots
            """)
    void mistake_isExplained(String line, String advice) {
        assertThat(onCluster.run(line.split(" ", -1)).misuse()).contains(advice);
    }

    @Test
    void everyOption_isInTheWorkersHelpAndTheManual() throws IOException {
        String help = Shell.in(folder).run("worker", "--help").succeeded().out();
        String manual = Files.readString(Path.of("../docs/cluster.md"));

        assertThat(Pattern.compile("--[a-z-]+")
                        .matcher(help.substring(0, help.indexOf("Common options")))
                        .results()
                        .map(found -> found.group()))
                .contains("--cassandra-host", "--store-uri", "--no-workers")
                .allMatch(option -> option.equals("--help") || manual.contains("`" + option));
        assertThat(Worker.values()).allMatch(worker -> help.contains(worker.id()) && manual.contains(worker.id()));
    }

    private String address() {
        return "127.0.0.1:" + notCassandra.getLocalPort();
    }
}
