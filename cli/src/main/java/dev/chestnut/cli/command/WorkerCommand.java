package dev.chestnut.cli.command;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.chestnut.api.Chestnut;
import dev.chestnut.cli.output.Entries;
import dev.chestnut.cli.output.Printer;
import dev.chestnut.cluster.pulsar.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Parameters;

@Command(
        name = Commands.WORKER,
        description = "Run one stage of a cluster, or several, until stopped.",
        footer = "chestnut worker row-embeddings")
final class WorkerCommand implements Subcommand {
    private final Session session;

    @Parameters(
            paramLabel = "STAGE",
            arity = "1..*",
            description =
                    "rows-write-cassandra, row-spellings-write-qdrant, row-embeddings, row-embeddings-write-qdrant,"
                            + " rows-query-cassandra or row-embeddings-query-qdrant.")
    private List<String> stages = new ArrayList<>();

    WorkerCommand(Session session) {
        this.session = session;
    }

    @Override
    public int run() {
        Set<Worker> workers = stages.stream().map(WorkerCommand::worker).collect(toSet());
        Printer printer = session.printer();
        CountDownLatch stop = new CountDownLatch(1);
        try (Chestnut unused = session.connector().workersCluster().work(workers)) {
            session.onStop(stop::countDown);
            printer.outcome(
                    "Running " + String.join(", ", stages) + ". Ctrl-C stops it.", new Entries().put("stages", stages));
            session.terminal().flush();
            Uninterruptibles.awaitUninterruptibly(stop);
            session.terminal().note("Stopping, once the messages in hand are done.");
        }
        return ExitCode.OK;
    }

    private static Worker worker(String stage) {
        return Arrays.stream(Worker.values())
                .filter(worker -> worker.id().equals(stage))
                .findFirst()
                .orElseThrow(() -> new UsageException("There is no stage \"%s\". Choose from: %s."
                        .formatted(
                                stage,
                                Arrays.stream(Worker.values()).map(Worker::id).collect(joining(", ")))));
    }
}
