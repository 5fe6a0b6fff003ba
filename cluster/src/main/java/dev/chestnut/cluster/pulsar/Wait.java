package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Comparators;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.cassandra.Ledger;
import dev.chestnut.cluster.cassandra.Ledger.Owed;
import dev.chestnut.core.port.Pipeline.Stage;
import dev.chestnut.core.table.TableId;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** One call's wait for a stage to close some of a table's tickets. */
final class Wait {
    private static final Duration FIRST_PAUSE = Duration.ofMillis(5);
    private static final Duration LONGEST_PAUSE = Duration.ofMillis(250);

    /** Well past the longest that a worker pauses before it tries a message again. */
    private static final Duration PATIENCE = Broker.LONGEST_PAUSE.multipliedBy(3);

    private final Workshop shop;
    private final TableId table;
    private final Stage stage;
    private final long caller;

    /** A wait by the sender of the tickets that carry {@code caller}. */
    Wait(Workshop shop, TableId table, Stage stage, long caller) {
        this.shop = shop;
        this.table = table;
        this.stage = stage;
        this.caller = caller;
    }

    /** The open tickets. Throws, once, if one that the caller sent has been parked. */
    List<Owed> look() {
        Ledger ledger = shop.cassandra().ledger();
        List<Owed> owed = ledger.owed(table.uid(), stage);
        List<Owed> lost = owed.stream()
                .filter(each -> each.parked() && each.sender() == caller)
                .toList();
        if (!lost.isEmpty()) {
            lost.forEach(each -> ledger.close(each.ticket(), stage));
            throw lost.getFirst().cause();
        }
        return owed.stream().filter(each -> !each.parked()).toList();
    }

    /**
     * Returns when no more than {@code most} of the chosen tickets are open. Throws if one of them fails anew, or if no
     * worker turns up.
     *
     * @param start what {@link #look} gave before any worker of this process was started for the wait
     */
    void until(List<Owed> start, Predicate<Owed> chosen, int most, Runnable progress) {
        Set<String> earlierFailures = start.stream().map(Owed::failure).collect(toSet());
        List<Owed> before = start;
        Duration pause = FIRST_PAUSE;
        long lastSignOfLife = System.nanoTime();
        while (true) {
            int moment = shop.progress().moment();
            List<Owed> owed = look().stream().filter(chosen).toList();
            boolean changed = !owed.equals(before);
            for (Owed each : owed) {
                if (!each.failure().isEmpty() && !earlierFailures.contains(each.failure())) {
                    throw each.cause();
                }
            }
            // Also when nothing has changed, since this is how a caller stops the wait.
            progress.run();
            if (owed.size() <= most) {
                return;
            }
            pause = changed ? FIRST_PAUSE : Comparators.min(pause.multipliedBy(2), LONGEST_PAUSE);
            if (changed || (pause.equals(LONGEST_PAUSE) && isWorkedOn(owed.getFirst()))) {
                lastSignOfLife = System.nanoTime();
            } else if (System.nanoTime() - lastSignOfLife > PATIENCE.toNanos()) {
                throw noWorker();
            }
            before = owed;
            shop.progress().awaitAfter(moment, pause);
        }
    }

    /** Other tables' messages may be ahead of this one's. */
    private boolean isWorkedOn(Owed owed) {
        return shop.cassandra().presence().isShown(StageHandler.busy(stage, Address.of(table.tenant(), owed.flow())));
    }

    private ChestnutException noWorker() {
        String workers =
                PulsarPipeline.workersOf(stage).stream().map(Worker::id).collect(joining(" and "));
        return new ChestnutException(
                stage == Stage.VECTORS ? ErrorCode.MODEL_UNAVAILABLE : ErrorCode.UNAVAILABLE,
                "No worker has taken up the work for \"%s\" in %s seconds. It waits in Pulsar for %s."
                        .formatted(table.schema(), PATIENCE.toSeconds(), workers));
    }
}
