package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.coordination.TicketStore;
import dev.chestnut.cluster.coordination.TicketStore.OpenTicket;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.table.TableId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One call's wait for a stage to close some of a table's tickets. */
final class StageWait {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    /** Well past the longest that a worker pauses before it tries a message again. */
    private static final Duration TIMEOUT = Broker.LONGEST_PAUSE.multipliedBy(3);

    private final WorkerContext context;
    private final TableId table;
    private final Stage stage;
    private final long caller;

    /** {@code caller} identifies the tickets that the waiting call sent itself. */
    StageWait(WorkerContext context, TableId table, Stage stage, long caller) {
        this.context = context;
        this.table = table;
        this.stage = stage;
        this.caller = caller;
    }

    /** The open tickets. Throws, once, if one that the caller sent has been parked. */
    List<OpenTicket> openTickets() {
        TicketStore tickets = context.shared().tickets();
        List<OpenTicket> pending = tickets.openTickets(table.uid(), stage);
        List<OpenTicket> lost = pending.stream()
                .filter(each -> each.parked() && each.sender() == caller)
                .toList();
        if (!lost.isEmpty()) {
            lost.forEach(each -> tickets.close(each.ticket(), stage));
            throw lost.getFirst().cause();
        }
        return pending.stream().filter(each -> !each.parked()).toList();
    }

    /**
     * Returns when no more than {@code most} of the chosen tickets are open. Throws if one of them has a new failure,
     * or if no worker is active for too long.
     *
     * @param start what {@link #openTickets} gave before any worker of this process was started for the wait
     */
    void until(List<OpenTicket> start, Predicate<OpenTicket> chosen, int most, Runnable progress) {
        Set<String> earlierFailures = start.stream().map(OpenTicket::failure).collect(toSet());
        List<OpenTicket> before = start;
        Duration pause = FIRST_PAUSE;
        long lastActivity = System.nanoTime();
        while (true) {
            int version = context.ticketChanges().version();
            List<OpenTicket> pending = openTickets().stream().filter(chosen).toList();
            boolean changed = !pending.equals(before);
            for (OpenTicket each : pending) {
                if (!each.failure().isEmpty() && !earlierFailures.contains(each.failure())) {
                    throw each.cause();
                }
            }
            // This runs even when nothing has changed, since a caller cancels the wait by throwing from it.
            progress.run();
            if (pending.size() <= most) {
                return;
            }
            pause = changed ? FIRST_PAUSE : Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
            if (changed || (pause.equals(LONGEST_PAUSE) && isWorkedOn(pending.getFirst()))) {
                lastActivity = System.nanoTime();
            } else if (System.nanoTime() - lastActivity > TIMEOUT.toNanos()) {
                throw noWorker();
            }
            before = pending;
            context.ticketChanges().awaitAfter(version, pause);
        }
    }

    /** Whether a worker is busy on the ticket's topic, where other tables' messages may be ahead of this one. */
    private boolean isWorkedOn(OpenTicket pending) {
        return context.shared()
                .presence()
                .isShown(StageHandler.busy(stage, Address.of(table.tenant(), pending.flow())));
    }

    private ChestnutException noWorker() {
        String workers =
                PulsarPipeline.workersOf(stage).stream().map(Worker::id).collect(joining(" and "));
        return new ChestnutException(
                stage == Stage.VECTORS ? ErrorCode.MODEL_UNAVAILABLE : ErrorCode.UNAVAILABLE,
                "No worker has taken up the work for \"%s\" in %s seconds. It waits in Pulsar for %s."
                        .formatted(table.schema(), TIMEOUT.toSeconds(), workers));
    }
}
