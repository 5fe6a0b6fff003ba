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

/** Keeps workers on the topics of every tenant and flow, as they appear. */
final class Patrol implements AutoCloseable {
    private static final Duration BETWEEN_ROUNDS = Duration.ofSeconds(1);

    private final Set<Worker> workers;
    private final PulsarSettings settings;
    private final Workshop shop;
    private final Crew crew;
    private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("chestnut-topics").daemon().factory());
    private String lastFailure = "";

    Patrol(Set<Worker> workers, PulsarSettings settings, Workshop shop, Crew crew) {
        this.workers = workers;
        this.settings = settings;
        this.shop = shop;
        this.crew = crew;
    }

    /** Returns once the workers are on the topics that exist, or have said why they can't be yet. */
    void start() {
        tryRound();
        var unused = timer.scheduleWithFixedDelay(
                this::tryRound, BETWEEN_ROUNDS.toMillis(), BETWEEN_ROUNDS.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void tryRound() {
        String failure = "";
        try {
            round();
        } catch (RuntimeException e) {
            failure = String.valueOf(e.getMessage());
            if (!failure.equals(lastFailure)) {
                shop.notices().accept("The workers will look for their topics again. " + failure);
            }
        }
        lastFailure = failure;
    }

    private void round() {
        Map<Channel, List<Address>> existing = new EnumMap<>(Channel.class);
        for (Worker worker : workers) {
            String flow = settings.flowToSendTo();
            Set<Address> addresses =
                    new LinkedHashSet<>(List.of(new Address(null, flow), Address.of(Scope.DEFAULT_NAME, flow)));
            addresses.addAll(existing.computeIfAbsent(worker.input(), shop.broker()::addresses));
            if (!worker.input().isPersistent()) {
                // A request that comes before its topic is found is lost, so these go wherever one is likely.
                addresses.addAll(existing.computeIfAbsent(Channel.ROWS, shop.broker()::addresses));
                shop.tenants().names().forEach(tenant -> addresses.add(Address.of(tenant, flow)));
            }
            addresses.stream()
                    .filter(address -> settings.flow() == null || address.flow().equals(flow))
                    .forEach(address -> crew.keep(worker, address));
        }
    }

    @Override
    public void close() {
        timer.close();
    }
}
