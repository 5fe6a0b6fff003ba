package dev.chestnut.cluster.pulsar;

import dev.chestnut.api.Scope;
import java.time.Duration;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Polls for the topics of new tenants and flows, and subscribes the workers to them. */
final class TopicWatcher implements AutoCloseable {
    private static final Duration REFRESH_INTERVAL = Duration.ofSeconds(1);

    private final Set<Worker> workers;
    private final PulsarSettings settings;
    private final WorkerContext context;
    private final WorkerPool pool;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("chestnut-topics").daemon().factory());
    private String lastFailure = "";

    TopicWatcher(Set<Worker> workers, PulsarSettings settings, WorkerContext context, WorkerPool pool) {
        this.workers = workers;
        this.settings = settings;
        this.context = context;
        this.pool = pool;
    }

    /** Returns once the workers have subscribed to the existing topics, or a notice has said why they could not. */
    void start() {
        tryRefresh();
        var unused = timer.scheduleWithFixedDelay(
                this::tryRefresh, REFRESH_INTERVAL.toMillis(), REFRESH_INTERVAL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void tryRefresh() {
        String failure = "";
        try {
            refresh();
        } catch (RuntimeException e) {
            failure = String.valueOf(e.getMessage());
            if (!failure.equals(lastFailure)) {
                context.notices().accept("The workers will look for their topics again. " + failure);
            }
        }
        lastFailure = failure;
    }

    private void refresh() {
        Map<TopicKind, List<Address>> existing = new EnumMap<>(TopicKind.class);
        for (Worker worker : workers) {
            String flow = settings.flowToSendTo();
            Set<Address> addresses =
                    new LinkedHashSet<>(List.of(new Address(null, flow), Address.of(Scope.DEFAULT_NAME, flow)));
            addresses.addAll(existing.computeIfAbsent(worker.input(), context.broker()::addresses));
            if (!worker.input().isPersistent()) {
                // A request that is sent before anyone subscribes is lost, so responders also subscribe to the topics
                // that are likely to be used.
                addresses.addAll(existing.computeIfAbsent(TopicKind.ROWS, context.broker()::addresses));
                context.tenants().names().forEach(tenant -> addresses.add(Address.of(tenant, flow)));
            }
            addresses.stream()
                    .filter(address -> settings.flow() == null || address.flow().equals(flow))
                    .forEach(address -> pool.runPermanently(worker, address));
        }
    }

    @Override
    public void close() {
        timer.close();
    }
}
