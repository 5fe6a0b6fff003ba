package dev.chestnut.server.trustgraph;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Rejections;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteReport;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.server.http.Failures;
import dev.chestnut.server.http.Json;
import dev.chestnut.server.http.Notices;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** Stores the messages of one import, in order. Every row ends up either in its table or among the rejected rows. */
final class Importer {
    private static final int ROWS_PER_WRITE = 5000;
    private static final int MAX_NOTICES = 10;
    /** Well within the ten seconds that clients wait for their close to be answered. */
    private static final Duration WAIT_FOR_VECTORS = Duration.ofSeconds(4);

    private static final Duration POLL = Duration.ofMillis(25);

    private record Target(Scope scope, String schema) {}

    private final Chestnut chestnut;
    private final SharedSchemas sharedSchemas;
    private final Failures failures;
    private final Notices notices;
    private final Set<Target> written = new HashSet<>();
    private final Set<String> noticed = ConcurrentHashMap.newKeySet();

    Importer(Chestnut chestnut, SharedSchemas sharedSchemas, Failures failures, Notices notices) {
        this.chestnut = chestnut;
        this.sharedSchemas = sharedSchemas;
        this.failures = failures;
        this.notices = notices;
    }

    /**
     * Returns how many of the messages it has dealt with.
     *
     * @param canWait whether to stop at rows whose table is unavailable for now, as while it is being replaced, and
     *     not to reject them
     */
    int store(List<ImportMessage> messages, boolean canWait) {
        for (int from = 0, to; from < messages.size(); from = to) {
            ImportMessage first = messages.get(from);
            int rows = first.rows().size();
            for (to = from + 1; to < messages.size(); to++) {
                rows += messages.get(to).rows().size();
                if (rows > ROWS_PER_WRITE || !messages.get(to).isForSameTableAs(first)) {
                    break;
                }
            }
            if (!storeInOneTable(messages.subList(from, to), canWait)) {
                return from;
            }
        }
        return messages.size();
    }

    /** Clients search by vector straight after a small import, so this gives its vectors a moment to be made. */
    void finish(BooleanSupplier hurry) throws InterruptedException {
        long deadline = System.nanoTime() + WAIT_FOR_VECTORS.toNanos();
        while (deadline - System.nanoTime() > 0
                && !hurry.getAsBoolean()
                && written.stream().anyMatch(this::hasPendingVectors)) {
            Thread.sleep(POLL);
        }
    }

    private boolean hasPendingVectors(Target target) {
        return chestnut.status(target.scope().tenant()).tables().stream()
                .anyMatch(table -> table.collection().equals(target.scope().collection())
                        && table.schema().equals(target.schema())
                        && table.vectorsOwed() > 0);
    }

    private boolean storeInOneTable(List<ImportMessage> messages, boolean canWait) {
        ImportMessage first = messages.getFirst();
        Target target = new Target(first.scope(), first.schema());
        List<Rejections.Entry> rejected = new ArrayList<>();
        List<Map<String, ?>> rows = new ArrayList<>();
        // A row with no key is known by its message, whatever that was merged with.
        List<Integer> messageSizes = new ArrayList<>();
        for (ImportMessage message : messages) {
            rejected.addAll(message.unreadable());
            if (rows.addAll(message.rows())) {
                messageSizes.add(message.rows().size());
            }
        }
        try {
            if (!rows.isEmpty()) {
                rejected.addAll(write(
                        first.sender(),
                        target,
                        new WriteRequest(target.schema(), rows, "", true, false, messageSizes, false, null)));
            }
        } catch (RuntimeException e) {
            ChestnutException failure = failures.explain(e);
            String reason = String.valueOf(failure.getMessage());
            if (canWait && failure.code() == ErrorCode.UNAVAILABLE) {
                notice(target, "It will try again. " + reason);
                return false;
            }
            rows.forEach(row -> rejected.add(new Rejections.Entry(Json.text(row), reason)));
        }
        keep(target, rejected);
        return true;
    }

    /** Returns the rows that were not stored. */
    private List<Rejections.Entry> write(Sender sender, Target target, WriteRequest request) {
        sharedSchemas.lendForWriting(sender, target.schema());
        WriteReport report = chestnut.write(target.scope(), request);
        written.add(target);
        report.warnings().forEach(warning -> notice(target, warning));
        return report.rejected().stream()
                .map(bad -> new Rejections.Entry(Json.text(request.rows().get((int) bad.position() - 1)), bad.reason()))
                .toList();
    }

    private void keep(Target target, List<Rejections.Entry> rejected) {
        if (rejected.isEmpty()) {
            return;
        }
        try {
            chestnut.rejections().keep(target.scope(), target.schema(), rejected);
            notice(target, "Some rows were rejected. \"chestnut status\" shows them.");
        } catch (RuntimeException e) {
            notice(
                    target,
                    "Rows were lost, as they could be neither stored nor kept: "
                            + failures.explain(e).getMessage());
        }
    }

    private void notice(Target target, String message) {
        String line = "Import into "
                + Json.text(List.of(target.scope().tenant(), target.scope().collection(), target.schema())) + ": "
                + message;
        if (noticed.size() < MAX_NOTICES && noticed.add(line)) {
            notices.line(line);
        }
    }
}
