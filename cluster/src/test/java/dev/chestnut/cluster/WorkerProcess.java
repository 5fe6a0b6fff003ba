package dev.chestnut.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.chestnut.api.Chestnut;
import dev.chestnut.cluster.pulsar.Worker;
import dev.chestnut.core.engine.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.runtime.TestModels;
import dev.chestnut.runtime.internal.Assembly;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A worker in a process of its own, for a test to kill. It ends with its input. */
final class WorkerProcess {
    private static final String READY = "ready";

    private WorkerProcess() {}

    /** Returns once the worker is on its topics. */
    static Process start(Servers servers, String flow, Worker worker) throws IOException {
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
        builder.environment().putAll(servers.variables());
        Process process = builder.start();
        List<String> said = new ArrayList<>();
        boolean ready = process.inputReader(UTF_8).lines().peek(said::add).anyMatch(READY::equals);
        assertThat(ready).as("%s", said).isTrue();
        return process;
    }

    public static void main(String[] args) throws IOException {
        ClusterPorts ports = new TestCluster().open(false, args[0]);
        ModelChoice choice = new ModelChoice(null, TestModels.LETTERS);
        try (Chestnut chestnut =
                new Assembly(new TestModels(), choice, Ranker.bundled(), false, notice -> {}).over(ports)) {
            ports.work(Set.of(Worker.valueOf(args[1])), chestnut);
            System.out.println(READY);
            System.in.transferTo(OutputStream.nullOutputStream());
        }
    }
}
