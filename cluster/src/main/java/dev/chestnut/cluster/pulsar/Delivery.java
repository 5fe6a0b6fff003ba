package dev.chestnut.cluster.pulsar;

import java.util.function.BooleanSupplier;
import org.apache.pulsar.client.api.Message;

/**
 * A message that a worker has received and not yet acknowledged.
 *
 * @param stopping turns true when long work should be left for another worker
 */
record Delivery(Address address, Message<byte[]> message, BooleanSupplier stopping) {

    enum Outcome {
        DONE,
        /** It is left untouched for another worker, or another time. */
        PASSED_ON,
        /** It is tried again, after a pause. */
        FAILED
    }

    /** Never throws. */
    @FunctionalInterface
    interface Handler {
        Outcome handle(Delivery delivery);
    }

    <T> T read(Class<T> type) {
        return Bodies.read(message.getData(), type);
    }
}
