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

/** The workers that run in this process, each on the topics that it has been put to. */
final class Crew implements AutoCloseable {
    private final Broker broker;
    private final Map<Worker, Delivery.Handler> handlers = new EnumMap<>(Worker.class);
    private final Map<Worker, ExecutorService> threads = new EnumMap<>(Worker.class);
    private final Map<Post, Subscription> running = new ConcurrentHashMap<>();
    private final Set<Post> permanent = ConcurrentHashMap.newKeySet();
    private final Multiset<Post> borrowed = HashMultiset.create();
    private boolean closed;

    private record Post(Worker worker, Address address) {}

    Crew(Broker broker) {
        this.broker = broker;
    }

    synchronized void teach(Worker worker, Delivery.Handler handler) {
        handlers.put(worker, handler);
    }

    /** Puts a worker to a topic for as long as the process runs. */
    void keep(Worker worker, Address address) {
        Post post = new Post(worker, address);
        if (!permanent.contains(post)) {
            synchronized (this) {
                start(post);
                permanent.add(post);
            }
        }
    }

    /** Puts a worker to a topic until the action that is returned is run. */
    synchronized Runnable borrow(Worker worker, Address address) {
        Post post = new Post(worker, address);
        start(post);
        borrowed.add(post);
        return () -> giveBack(post).ifPresent(Subscription::close);
    }

    private synchronized Optional<Subscription> giveBack(Post post) {
        borrowed.remove(post);
        return Optional.ofNullable(borrowed.contains(post) || permanent.contains(post) ? null : running.remove(post));
    }

    private void start(Post post) {
        if (closed || running.containsKey(post)) {
            return;
        }
        Worker worker = post.worker();
        int atOnce = messagesAtOnce(worker);
        Subscription subscription = new Subscription(
                post.address(),
                broker.subscribe(worker, post.address()),
                requireNonNull(handlers.get(worker)),
                threads.computeIfAbsent(
                        worker,
                        kind -> Executors.newFixedThreadPool(
                                atOnce,
                                Thread.ofPlatform()
                                        .name(kind.id() + "-", 1)
                                        .daemon()
                                        .factory())));
        running.put(post, subscription);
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
