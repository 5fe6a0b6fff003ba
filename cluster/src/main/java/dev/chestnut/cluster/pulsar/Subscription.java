package dev.chestnut.cluster.pulsar;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import org.apache.pulsar.client.api.Consumer;
import org.apache.pulsar.client.api.Message;
import org.apache.pulsar.client.api.PulsarClientException;

/** Hands one topic's messages to a worker, and acknowledges each only when the worker is done with it. */
final class Subscription implements AutoCloseable {
    /** While a store is down, this keeps a long backlog from being tried over and over at full speed. */
    private static final Duration AFTER_FAILURE = Duration.ofMillis(200);

    private final Address address;
    private final Consumer<byte[]> consumer;
    private final Delivery.Handler handler;
    private final Executor threads;
    private final ReadWriteLock inHand = new ReentrantReadWriteLock();
    private volatile boolean stopping;

    /** The threads are shared with other topics, each of which gets its turn after every message. */
    Subscription(Address address, Consumer<byte[]> consumer, Delivery.Handler handler, Executor threads) {
        this.address = address;
        this.consumer = consumer;
        this.handler = handler;
        this.threads = threads;
    }

    void start(int messagesAtOnce) {
        for (int i = 0; i < messagesAtOnce; i++) {
            takeNext();
        }
    }

    private void takeNext() {
        if (stopping) {
            return;
        }
        var unused = consumer.receiveAsync()
                .thenApplyAsync(this::handle, threads)
                .whenComplete((outcome, failure) -> {
                    if (failure == null && outcome != Delivery.Outcome.FAILED) {
                        takeNext();
                    } else {
                        CompletableFuture.delayedExecutor(
                                        AFTER_FAILURE.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
                                .execute(this::takeNext);
                    }
                });
    }

    private Delivery.Outcome handle(Message<byte[]> message) {
        Delivery.Outcome outcome = Delivery.Outcome.FAILED;
        inHand.readLock().lock();
        try {
            outcome = stopping
                    ? Delivery.Outcome.PASSED_ON
                    : handler.handle(new Delivery(address, message, () -> stopping));
            return outcome;
        } finally {
            try {
                answer(message, outcome);
            } finally {
                inHand.readLock().unlock();
            }
        }
    }

    private void answer(Message<byte[]> message, Delivery.Outcome outcome) {
        if (outcome == Delivery.Outcome.DONE) {
            // If the acknowledgement is lost, the message is delivered again, which is harmless.
            var unused = consumer.acknowledgeAsync(message);
        } else if (!stopping) {
            consumer.negativeAcknowledge(message);
        }
    }

    /** Waits for the messages being handled. Pulsar gives the rest to other workers at once. */
    @Override
    public void close() {
        stopping = true;
        inHand.writeLock().lock();
        try {
            consumer.close();
        } catch (PulsarClientException unreachable) {
            // The broker frees the messages when the connection ends.
        } finally {
            inHand.writeLock().unlock();
        }
    }
}
