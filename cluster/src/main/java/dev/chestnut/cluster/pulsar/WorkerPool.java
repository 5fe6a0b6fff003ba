package dev.chestnut.cluster.pulsar;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The workers that run in this process, with their threads and their subscriptions to topics. */
final class WorkerPool implements AutoCloseable {
    private final Broker broker;
    private final Map<Worker, Delivery.Handler> handlers = new EnumMap<>(Worker.class);
    private final Map<Worker, ExecutorService> threads = new EnumMap<>(Worker.class);
    private final Map<Assignment, Subscription> running = new ConcurrentHashMap<>();
    private final Set<Assignment> permanent = ConcurrentHashMap.newKeySet();
    private final Multiset<Assignment> temporary = HashMultiset.create();
    private boolean closed;

    private record Assignment(Worker worker, Address address) {}

    WorkerPool(Broker broker) {
        this.broker = broker;
    }

    synchronized void register(Worker worker, Delivery.Handler handler) {
        handlers.put(worker, handler);
    }

    /** Subscribes a worker to a topic until the pool is closed. */
    void runPermanently(Worker worker, Address address) {
        Assignment assignment = new Assignment(worker, address);
        if (!permanent.contains(assignment)) {
            synchronized (this) {
                start(assignment);
                permanent.add(assignment);
            }
        }
    }

    /** Subscribes a worker to a topic until the returned action is run. */
    synchronized Runnable runTemporarily(Worker worker, Address address) {
        Assignment assignment = new Assignment(worker, address);
        start(assignment);
        temporary.add(assignment);
        return () -> release(assignment).ifPresent(Subscription::close);
    }

    private synchronized Optional<Subscription> release(Assignment assignment) {
        temporary.remove(assignment);
        return Optional.ofNullable(
                temporary.contains(assignment) || permanent.contains(assignment) ? null : running.remove(assignment));
    }

    private void start(Assignment assignment) {
        if (closed || running.containsKey(assignment)) {
            return;
        }
        Worker worker = assignment.worker();
        int atOnce = messagesAtOnce(worker);
        Subscription subscription = new Subscription(
                assignment.address(),
                broker.subscribe(worker, assignment.address()),
                requireNonNull(handlers.get(worker)),
                threads.computeIfAbsent(
                        worker,
                        kind -> Executors.newFixedThreadPool(
                                atOnce,
                                Thread.ofPlatform()
                                        .name(kind.id() + "-", 1)
                                        .daemon()
                                        .factory())));
        running.put(assignment, subscription);
        subscription.start(atOnce);
    }

    /** A model keeps every core busy with one message. The others mostly wait for a store. */
    private static int messagesAtOnce(Worker worker) {
        return switch (worker) {
            case EMBEDDER -> 1;
            case SPELLING_WRITER, VECTOR_WRITER -> 2;
            case ROW_WRITER -> 4;
            case ROWS_RESPONDER, VECTORS_RESPONDER -> 8;
        };
    }

    @Override
    public synchronized void close() {
        closed = true;
        running.values().forEach(Subscription::close);
        running.clear();
        threads.values().forEach(ExecutorService::close);
    }
}
