package dev.chestnut.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Chestnut;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.cluster.qdrant.TestQdrant;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.TableId;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.internal.Assembly;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A worker in a process of its own, for a test to kill. It ends with its input. One of search finishes one piece of
 * work, and then stops for good in the middle of the next.
 */
final class WorkerProcess {
    private static final String READY = "ready";

    private static final String HALF_DONE = "half done";
    private static final AtomicInteger PIECES = new AtomicInteger();

    private WorkerProcess() {}

    /** Returns once the worker is on its topics. */
    static Process start(String flow, Worker worker) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        WorkerProcess.class.getName(),
                        flow,
                        worker.name())
                .redirectErrorStream(true);
        builder.environment().putAll(Servers.shared().variables());
        if (worker != Worker.ROW_WRITER) {
            builder.environment().putAll(Servers.qdrantVariables());
        }
        Process process = builder.start();
        awaitLine(process, READY);
        return process;
    }

    static void awaitHalfDone(Process process) {
        awaitLine(process, HALF_DONE);
    }

    private static void awaitLine(Process process, String line) {
        List<String> said = new ArrayList<>();
        boolean came = process.inputReader(UTF_8).lines().peek(said::add).anyMatch(line::equals);
        assertThat(came).as("%s", said).isTrue();
    }

    public static void main(String[] args) throws IOException {
        Worker worker = Worker.valueOf(args[1]);
        TestModels models = new TestModels();
        models.fault = vectors -> {
            stopAfterFirstPiece();
            return vectors;
        };
        ClusterPorts ports = TestCluster.open(
                Servers.shared(),
                names -> worker == Worker.ROW_WRITER
                        ? new TestCluster.Borrowed(null, null)
                        : stopping(new TestQdrant(names).open()),
                false,
                args[0]);
        ModelChoice choice = new ModelChoice(null, TestModels.LETTERS);
        try (Chestnut chestnut = new Assembly(models, choice, Ranker.bundled(), false, notice -> {}).over(ports)) {
            ports.work(Set.of(worker), chestnut);
            System.out.println(READY);
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }

    private static SearchIndexes stopping(SearchIndexes real) {
        // On a busy machine a new JVM's first call can time out, which the load would report as an outage.
        TableId none = new TableId("none", "none", "none", 1);
        ClusterTest.eventually().ignoreExceptions().until(() -> real.spelling().count(none) == 0);
        return new TestCluster.Borrowed(
                stopping(SpellingIndex.class, real.spelling()), stopping(VectorIndex.class, real.vectors()));
    }

    private static <T> T stopping(Class<T> port, T index) {
        return Reflection.newProxy(port, (proxy, method, arguments) -> {
            if (method.getName().equals("add") && arguments[1] instanceof List<?> entries) {
                int half = entries.size() / 2;
                var unused = TestCluster.call(index, method, arguments[0], entries.subList(0, half));
                stopAfterFirstPiece();
                arguments[1] = entries.subList(half, entries.size());
            }
            return TestCluster.call(index, method, arguments);
        });
    }

    private static void stopAfterFirstPiece() {
        if (PIECES.incrementAndGet() > 1) {
            System.out.println(HALF_DONE);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMinutes(2));
            Runtime.getRuntime().halt(1);
        }
    }
}
