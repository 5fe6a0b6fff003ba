package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.ConcurrentHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.Scope;
import dev.chestnut.cluster.cassandra.Cassandra;
import dev.chestnut.cluster.cassandra.Ledger.Owed;
import dev.chestnut.cluster.cassandra.Registers;
import dev.chestnut.core.catalog.Tenants;
import dev.chestnut.core.engine.ModelChoice;
import dev.chestnut.core.port.Pipeline;
import dev.chestnut.core.port.Pipeline.Stage;
import dev.chestnut.core.port.Ports;
import dev.chestnut.core.port.RowBatch;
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
 * <p>Standing workers take whatever comes. Besides, unless told not to, a process joins the workers for its own writes:
 * for rows and spelling from its first batch on, and for vectors while it waits for them. So a command works whether or
 * not anything else is running.
 */
public final class PulsarPipeline implements Pipeline, AutoCloseable {
    /** How far a sender may run ahead of the row writers. */
    private static final int MOST_MESSAGES_AHEAD = 16;

    private final PulsarSettings settings;
    private final boolean joinsWorkers;
    private final Workshop shop;
    private final Crew crew;
    private final Multiset<Long> awaitingVectors = ConcurrentHashMultiset.create();
    private final long process = ThreadLocalRandom.current().nextLong();
    private volatile Set<Worker> standing = Set.of();
    private volatile @Nullable Patrol patrol;

    /**
     * How a process takes part in the work.
     *
     * @param joinsWorkers false leaves all of it to other processes
     * @param models gives the model of a table that another program's message creates
     * @param notices hears of standing workers' failures
     */
    public record Part(boolean joinsWorkers, ModelChoice models, Consumer<String> notices) {}

    public PulsarPipeline(PulsarSettings settings, Part part, Ports ports, Cassandra cassandra, Stages stages) {
        this.settings = settings;
        this.joinsWorkers = part.joinsWorkers();
        Broker broker = new Broker(settings);
        SearchGuard guard = new SearchGuard(cassandra.registers(), cassandra.presence());
        // A command that joins the workers hears of a failure from its own wait.
        Consumer<String> notices = notice -> {
            if (!standing.isEmpty()) {
                part.notices().accept(notice);
            }
        };
        this.shop = new Workshop(
                ports,
                cassandra,
                broker,
                stages,
                new Tenants(ports.catalog()),
                guard,
                new Sender(broker, cassandra.ledger(), cassandra.versions(), guard),
                new Signal(),
                notices);
        this.crew = new Crew(broker);
        LongPredicate embeds =
                uid -> !part.models().off() && (standing.contains(Worker.EMBEDDER) || awaitingVectors.contains(uid));
        teach(Worker.ROW_WRITER, Stage.ROWS, new RowWork(shop, part.models().forNewTables()));
        teach(Worker.SPELLING_WRITER, Stage.SPELLING, new SpellingWork(shop));
        teach(Worker.EMBEDDER, Stage.VECTORS, new EmbeddingWork(shop, embeds));
        teach(Worker.VECTOR_WRITER, Stage.VECTORS, new VectorWork(shop));
    }

    private void teach(Worker worker, Stage stage, StageHandler.Work work) {
        crew.teach(worker, new StageHandler(worker, stage, work, shop));
    }

    /**
     * Starts standing workers, and returns once they are on their topics. Called at most once.
     *
     * @param chestnut what the responders ask
     */
    public void work(Set<Worker> workers, Chestnut chestnut) {
        Responders responders = new Responders(chestnut, shop.broker(), shop.notices());
        crew.teach(Worker.ROWS_RESPONDER, responders::rows);
        crew.teach(Worker.VECTORS_RESPONDER, responders::vectors);
        standing = Sets.immutableEnumSet(workers);
        Patrol started = new Patrol(standing, settings, shop, crew);
        patrol = started;
        started.start();
    }

    @Override
    public long nextVersion() {
        return shop.cassandra().versions().next();
    }

    @Override
    public void submit(RowBatch batch) {
        Table table = shop.generation(batch).orElse(null);
        if (table == null) {
            return;
        }
        long caller = caller();
        String flow = settings.flowToSendTo();
        shop.sender().send(table, batch, flow, caller);
        if (joinsWorkers) {
            Address address = Address.of(table.id().tenant(), flow);
            crew.keep(Worker.ROW_WRITER, address);
            crew.keep(Worker.SPELLING_WRITER, address);
        }
        Wait wait = new Wait(shop, table.id(), Stage.ROWS, caller);
        List<Owed> owed = wait.look();
        if (owed.size() > MOST_MESSAGES_AHEAD) {
            wait.until(owed, each -> each.sender() == caller, MOST_MESSAGES_AHEAD, () -> {});
        }
    }

    @Override
    public void await(TableId table, Stage stage, Runnable progress) {
        if (stage != Stage.ROWS) {
            // Until its rows are stored, a batch's values may yet have to go round again.
            await(table, Stage.ROWS, () -> {});
        }
        Wait wait = new Wait(shop, table, stage, caller());
        List<Owed> owed = table.exists() ? wait.look() : List.of();
        if (owed.isEmpty()) {
            return;
        }
        long latest = owed.getLast().ticket().issued();
        List<Runnable> undo = new ArrayList<>();
        try {
            if (joinsWorkers) {
                join(table, stage, owed, undo);
            }
            wait.until(owed, each -> each.ticket().issued() <= latest, 0, progress);
        } finally {
            undo.forEach(Runnable::run);
        }
    }

    private void join(TableId table, Stage stage, List<Owed> owed, List<Runnable> undo) {
        if (stage == Stage.VECTORS) {
            awaitingVectors.add(table.uid());
            undo.add(() -> awaitingVectors.remove(table.uid()));
        }
        for (String flow : owed.stream().map(Owed::flow).collect(toSet())) {
            for (Worker worker : workersOf(stage)) {
                Address address = Address.of(table.tenant(), flow);
                if (stage == Stage.VECTORS && !standing.contains(worker)) {
                    undo.add(crew.borrow(worker, address));
                } else {
                    crew.keep(worker, address);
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
                : shop.cassandra().ledger().owed(table.uid(), stage).stream()
                        .filter(owed -> !owed.parked())
                        .mapToLong(Owed::left)
                        .sum();
    }

    @Override
    public List<String> failures(TableId table) {
        return Stream.of(Stage.values())
                .flatMap(stage -> shop.cassandra().ledger().owed(table.uid(), stage).stream()
                        .filter(owed -> !owed.parked() && !owed.failure().isEmpty())
                        .limit(1))
                .map(owed -> String.valueOf(owed.cause().getMessage()))
                .toList();
    }

    /** A ticket for vectors counts only the values that want one. */
    @Override
    public long vectorsOwed(TableId table, long enough) {
        return backlog(table, Stage.VECTORS);
    }

    /** No worker stops. What one writes or skips meanwhile is sent again: see {@link SearchGuard}. */
    @Override
    public void whilePaused(TableId table, Runnable action) {
        shop.guard().sweep(table, action);
    }

    /** A worker that is still writing to the table notices afterwards, and lists what it wrote as garbage. */
    @Override
    public void drop(TableId table) {
        Registers registers = shop.cassandra().registers();
        String dropped = "dropped/" + table.uid();
        if (registers.mark(dropped) == 0) {
            long now = ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now().truncatedTo(ChronoUnit.MILLIS));
            registers.raise(RowWork.deletion(new Scope(table.tenant(), table.collection()), table.schema()), now);
            registers.raise(dropped, now);
        }
        shop.cassandra().ledger().drop(table.uid());
    }

    /** A call submits its batches and awaits them on one thread. */
    private long caller() {
        return process + Thread.currentThread().threadId();
    }

    @Override
    public void close() {
        try (Broker unused = shop.broker();
                crew) {
            Optional.ofNullable(patrol).ifPresent(Patrol::close);
        }
    }
}
