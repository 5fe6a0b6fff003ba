package dev.chestnut.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.primitives.Ints;
import dev.chestnut.cluster.cassandra.CassandraSettings;
import dev.chestnut.cluster.pulsar.PulsarSettings;
import dev.chestnut.runtime.ChildJvm;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The servers of a test: those that the profile's variables name, or else a set that {@code scripts/cluster} starts. */
public final class Servers implements AutoCloseable {
    private static final String READY = "ready";
    private static Servers shared;
    private static Servers qdrant;

    private final Map<String, String> variables;
    private final Process script;

    private Servers(Map<String, String> variables, Process script) {
        this.variables = variables;
        this.script = script;
    }

    /** One set for all the tests of this JVM. */
    public static synchronized Servers shared() {
        if (shared == null) {
            Map<String, String> given = System.getenv();
            shared = given.containsKey("CASSANDRA_HOST") && given.containsKey("PULSAR_HOST")
                    ? new Servers(given, null)
                    : start("--only", "cassandra", "--only", "pulsar");
            Runtime.getRuntime().addShutdownHook(new Thread(shared::close));
        }
        shared.requireRunning();
        return shared;
    }

    /** The variables of the Qdrant at {@code QDRANT_URL} or, given none, of one stand-in for all the tests of this JVM. */
    public static synchronized Map<String, String> qdrantVariables() {
        if (qdrant == null) {
            qdrant = System.getenv("QDRANT_URL") == null
                    ? start("--only", "qdrant")
                    : new Servers(System.getenv(), null);
            Runtime.getRuntime().addShutdownHook(new Thread(qdrant::close));
        }
        qdrant.requireRunning();
        return qdrant.variables;
    }

    /** The servers end when their command does, and that ends with its input: at the latest, when this JVM dies. */
    static Servers start(String... options) {
        List<String> command = new ArrayList<>(List.of("../scripts/cluster"));
        command.addAll(List.of(options));
        command.addAll(List.of("sh", "-c", "env; echo " + READY + "; cat"));
        try {
            ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
            builder.environment().put("JDK_JAVA_OPTIONS", String.join(" ", ChildJvm.SHORT_RUN));
            Process script = builder.start();
            List<String> lines = script.inputReader(UTF_8)
                    .lines()
                    .takeWhile(line -> !line.equals(READY))
                    .toList();
            Map<String, String> variables = new HashMap<>();
            lines.stream()
                    .filter(line -> line.matches("(CASSANDRA|PULSAR|QDRANT|CLUSTER)_\\w+=.*"))
                    .forEach(line ->
                            variables.put(line.substring(0, line.indexOf('=')), line.substring(line.indexOf('=') + 1)));
            return new Servers(variables.isEmpty() ? Map.of("failure", String.join("\n", lines)) : variables, script);
        } catch (IOException e) {
            return new Servers(Map.of("failure", e.getMessage()), null);
        }
    }

    /** Skips the test if the servers can't be had, except in CI. */
    void requireRunning() {
        String failure = variables.get("failure");
        assumeTrue(failure == null || "true".equals(System.getenv("CI")), failure);
        assertThat(failure).as("why the servers did not start").isNull();
    }

    Map<String, String> variables() {
        return variables;
    }

    /** In keyspaces of the tests' own, so that a cluster which is in use comes to no harm. */
    public CassandraSettings cassandra() {
        String username = variables.get("CASSANDRA_USERNAME");
        return new CassandraSettings(
                Splitter.on(',').splitToList(variables.get("CASSANDRA_HOST")),
                username == null
                        ? null
                        : new CassandraSettings.Credentials(username, variables.get("CASSANDRA_PASSWORD")),
                null,
                Ints.tryParse(variables.getOrDefault("CASSANDRA_REPLICATION_FACTOR", "")),
                "chestnut_test",
                "chestnut_test_",
                false,
                null);
    }

    PulsarSettings pulsar(String flow) {
        return new PulsarSettings(
                variables.get("PULSAR_HOST"),
                Optional.ofNullable(variables.get("PULSAR_ADMIN_URL"))
                        .map(URI::create)
                        .orElse(null),
                variables.get("PULSAR_API_KEY"),
                null,
                "chestnut-test",
                flow,
                null);
    }

    @Override
    public void close() {
        if (script != null) {
            try {
                script.getOutputStream().close();
            } catch (IOException e) {
                script.destroy();
            }
            script.onExit().join();
        }
    }
}
