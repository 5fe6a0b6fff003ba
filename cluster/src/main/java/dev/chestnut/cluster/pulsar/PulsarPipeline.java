package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Scope;
import dev.chestnut.cluster.coordination.RowVersions;
import dev.chestnut.cluster.coordination.SharedCounters;
import dev.chestnut.cluster.coordination.SharedState;
import dev.chestnut.cluster.coordination.TicketStore.OpenTicket;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.spi.Pipeline;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.Ports;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.SupportsPausing;
import dev.chestnut.core.stage.Stages;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries batches through the stages over Pulsar.
 *
 * <p>Permanent workers, which {@link #work} starts, take any message. By default a process also runs workers for its
 * own writes: for rows and spelling from its first batch on, and for vectors while it waits for them. So a command
 * works whether or not any other process is running.
 */
public final class PulsarPipeline implements Pipeline, SupportsPausing, AutoCloseable {
    /** How far a sender may run ahead of the row writers. */
    private static final int MOST_MESSAGES_AHEAD = 16;

    private final PulsarSettings settings;
    private final boolean joinsWorkers;
    private final WorkerContext context;
    private final WorkerPool pool;
    private final Multiset<Long> awaitingVectors = ConcurrentHashMultiset.create();
    private final long process = ThreadLocalRandom.current().nextLong();
    private volatile Set<Worker> permanent = Set.of();
    private volatile @Nullable TopicWatcher watcher;

    /**
     * How a process takes part in the work.
     *
     * @param joinsWorkers false leaves all of it to other processes
     * @param models gives the model of a table that another program's message creates
     * @param notices is told of permanent workers' failures
     */
    public record Participation(boolean joinsWorkers, ModelChoice models, Consumer<String> notices) {}

    public PulsarPipeline(
            PulsarSettings settings,
            Participation participation,
            Ports ports,
            SharedState shared,
            RowVersions rowVersions,
            Stages stages) {
        this.settings = settings;
        this.joinsWorkers = participation.joinsWorkers();
        Broker broker = new Broker(settings);
        SearchStates searchStates = new SearchStates(shared.counters(), shared.presence());
        // Notices are only for permanent workers. A command gets the failure as an exception while it waits.
        Consumer<String> notices = notice -> {
            if (!permanent.isEmpty()) {
                participation.notices().accept(notice);
            }
        };
        this.context = new WorkerContext(
                ports,
                shared,
                rowVersions,
                broker,
                stages,
                new Tenants(ports.catalog()),
                searchStates,
                new WorkSender(broker, shared.tickets(), shared.versions(), searchStates),
                new TicketChanges(),
                notices);
        this.pool = new WorkerPool(broker);
        LongPredicate embeds = uid ->
                !participation.models().off() && (permanent.contains(Worker.EMBEDDER) || awaitingVectors.contains(uid));
        register(
                Worker.ROW_WRITER,
                Stage.ROWS,
                new RowWork(context, participation.models().forNewTables()));
        register(Worker.SPELLING_WRITER, Stage.SPELLING, new SpellingWork(context));
        register(Worker.EMBEDDER, Stage.VECTORS, new EmbeddingWork(context, embeds));
        register(Worker.VECTOR_WRITER, Stage.VECTORS, new VectorWork(context));
    }

    private void register(Worker worker, Stage stage, StageHandler.Work work) {
        pool.register(worker, new StageHandler(worker, stage, work, context));
    }

    /**
     * Starts permanent workers, and returns once they have subscribed to their topics. Called at most once.
     *
     * @param chestnut answers the responders' requests
     */
    public void work(Set<Worker> workers, Chestnut chestnut) {
        Responders responders = new Responders(chestnut, context.broker(), context.notices());
        pool.register(Worker.ROWS_RESPONDER, responders::rows);
        pool.register(Worker.VECTORS_RESPONDER, responders::vectors);
        permanent = Sets.immutableEnumSet(workers);
        TopicWatcher started = new TopicWatcher(permanent, settings, context, pool);
        watcher = started;
        started.start();
    }

    @Override
    public long nextVersion() {
        return context.shared().versions().next();
    }

    @Override
    public void submit(RowBatch batch) {
        Table table = context.generation(batch).orElse(null);
        if (table == null) {
            return;
        }
        long caller = caller();
        String flow = settings.flowToSendTo();
        context.sender().send(table, batch, flow, caller);
        if (joinsWorkers) {
            Address address = Address.of(table.id().tenant(), flow);
            pool.runPermanently(Worker.ROW_WRITER, address);
            pool.runPermanently(Worker.SPELLING_WRITER, address);
        }
        StageWait wait = new StageWait(context, table.id(), Stage.ROWS, caller);
        List<OpenTicket> pending = wait.openTickets();
        if (pending.size() > MOST_MESSAGES_AHEAD) {
            wait.until(pending, each -> each.sender() == caller, MOST_MESSAGES_AHEAD, () -> {});
        }
    }

    @Override
    public void await(TableId table, Stage stage, Runnable progress) {
        if (stage != Stage.ROWS) {
            // The row writer may send a batch's values again, so the other stages are not done before it is.
            await(table, Stage.ROWS, () -> {});
        }
        StageWait wait = new StageWait(context, table, stage, caller());
        List<OpenTicket> pending = table.exists() ? wait.openTickets() : List.of();
        if (pending.isEmpty()) {
            return;
        }
        long latest = pending.getLast().ticket().issued();
        List<Runnable> undo = new ArrayList<>();
        try {
            if (joinsWorkers) {
                join(table, stage, pending, undo);
            }
            wait.until(pending, each -> each.ticket().issued() <= latest, 0, progress);
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    private void join(TableId table, Stage stage, List<OpenTicket> pending, List<Runnable> undo) {
        if (stage == Stage.VECTORS) {
            awaitingVectors.add(table.uid());
            undo.add(() -> awaitingVectors.remove(table.uid()));
        }
        for (String flow : pending.stream().map(OpenTicket::flow).collect(toSet())) {
            for (Worker worker : workersOf(stage)) {
                Address address = Address.of(table.tenant(), flow);
                if (stage == Stage.VECTORS && !permanent.contains(worker)) {
                    undo.add(pool.runTemporarily(worker, address));
                } else {
                    pool.runPermanently(worker, address);
                }
            }
        }
    }

    static List<Worker> workersOf(Stage stage) {
        return switch (stage) {
            case ROWS -> List.of(Worker.ROW_WRITER);
            case SPELLING -> List.of(Worker.SPELLING_WRITER);
            case VECTORS -> List.of(Worker.EMBEDDER, Worker.VECTOR_WRITER);
        };
    }

    @Override
    public long backlog(TableId table, Stage stage) {
        return !table.exists()
                ? 0
                : context.shared().tickets().openTickets(table.uid(), stage).stream()
                        .filter(pending -> !pending.parked())
                        .mapToLong(OpenTicket::left)
                        .sum();
    }

    @Override
    public List<String> failures(TableId table) {
        return Stream.of(Stage.values())
                .flatMap(stage -> context.shared().tickets().openTickets(table.uid(), stage).stream()
                        .filter(pending ->
                                !pending.parked() && !pending.failure().isEmpty())
                        .limit(1))
                .map(pending -> String.valueOf(pending.cause().getMessage()))
                .toList();
    }

    /** A ticket for vectors counts only the values that want one. */
    @Override
    public long pendingVectors(TableId table, long enough) {
        return backlog(table, Stage.VECTORS);
    }

    /** No worker stops. What one writes or skips meanwhile is sent again: see {@link SearchStates}. */
    @Override
    public void whilePaused(TableId table, Runnable action) {
        context.searchStates().sweep(table, action);
    }

    /** A worker that is still writing to the table notices afterwards, and lists what it wrote as garbage. */
    @Override
    public void drop(TableId table) {
        SharedCounters counters = context.shared().counters();
        String dropped = "dropped/" + table.uid();
        if (counters.mark(dropped) == 0) {
            long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now().truncatedTo(ChronoUnit.MILLIS));
            counters.raise(RowWork.deletion(new Scope(table.tenant(), table.collection()), table.schema()), now);
            counters.raise(dropped, now);
        }
        context.shared().tickets().drop(table.uid());
    }

    /** Identifies the current call in tickets. A call submits its batches and awaits them on one thread. */
    private long caller() {
        return process + Thread.currentThread().threadId();
    }

    @Override
    public void close() {
        try (Broker unused = context.broker();
                pool) {
            Optional.ofNullable(watcher).ifPresent(TopicWatcher::close);
        }
    }
}
