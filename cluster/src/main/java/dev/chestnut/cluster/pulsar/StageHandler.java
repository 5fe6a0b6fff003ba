package dev.chestnut.cluster.pulsar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Rejections;
import dev.chestnut.cluster.coordination.Presence;
import dev.chestnut.cluster.pulsar.Delivery.Outcome;
import dev.chestnut.core.catalog.StoredRejections;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Names;
import dev.chestnut.core.spi.Pipeline.Stage;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.pulsar.client.api.Message;
import org.jspecify.annotations.Nullable;

/**
 * What all stages do around their work: close the ticket when it is done, and deal with failure. A store or model that
 * is out of reach is waited for without end. Any other failure is the message's fault, and after a few tries it is
 * parked, so that it holds up nothing.
 */
final class StageHandler implements Delivery.Handler {
    private static final int MOST_ATTEMPTS = 5;
    private static final int FAILURES_REMEMBERED = 10_000;
    private static final int BYTES_SHOWN = 500;

    /** Where a message that names no schema is filed among the rejected rows. */
    private static final String NO_SCHEMA = "(none)";

    private final Worker worker;
    private final Stage stage;
    private final Work work;
    private final WorkerContext context;
    private final Cache<String, Integer> failures =
            CacheBuilder.newBuilder().maximumSize(FAILURES_REMEMBERED).build();
    private final AtomicReference<String> lastNotice = new AtomicReference<>("");

    /** One stage's part. Doing it twice is the same as doing it once. */
    interface Work {
        /** False leaves the message for another worker. */
        default boolean wants(Delivery delivery, MessageHeader header) {
            return true;
        }

        /** Returns false if it stopped before the end. */
        boolean take(Delivery delivery, MessageHeader header);

        /** Takes a message from another program. */
        default void takeForeign(Delivery delivery) {}
    }

    StageHandler(Worker worker, Stage stage, Work work, WorkerContext context) {
        this.worker = worker;
        this.stage = stage;
        this.work = work;
        this.context = context;
    }

    /** The subject that a worker announces in {@link Presence} while it handles a message. */
    static String busy(Stage stage, Address address) {
        return "work/" + stage.name() + "/" + address;
    }

    @Override
    public Outcome handle(Delivery delivery) {
        MessageHeader header = null;
        try {
            header = MessageHeader.read(delivery.message().getProperties());
            if (header == null) {
                work.takeForeign(delivery);
                return Outcome.DONE;
            }
            return header.stages().contains(stage) ? take(delivery, header) : Outcome.DONE;
        } catch (RuntimeException e) {
            ChestnutException failure = e instanceof ChestnutException known
                    ? known
                    : new ChestnutException(ErrorCode.INTERNAL, worker.id() + " failed: " + e, e);
            try {
                return fail(delivery, header, failure);
            } catch (ChestnutException unrecorded) {
                return Outcome.FAILED;
            }
        }
    }

    private Outcome take(Delivery delivery, MessageHeader header) {
        if (!work.wants(delivery, header)) {
            return Outcome.PASSED_ON;
        }
        try (Presence.Hold unused = context.shared().presence().hold(busy(stage, delivery.address()))) {
            if (!work.take(delivery, header)) {
                return Outcome.PASSED_ON;
            }
        }
        context.shared().tickets().close(header.ticket(), stage);
        context.ticketChanges().signal();
        return Outcome.DONE;
    }

    private Outcome fail(Delivery delivery, @Nullable MessageHeader header, ChestnutException failure) {
        boolean parks = isPoison(delivery, failure);
        if (parks) {
            park(delivery, header, failure);
        } else {
            notice("will try again", failure);
            if (header != null) {
                context.shared().tickets().noteFailure(header.ticket(), stage, failure);
            }
        }
        context.ticketChanges().signal();
        return parks ? Outcome.DONE : Outcome.FAILED;
    }

    private boolean isPoison(Delivery delivery, ChestnutException failure) {
        if (failure.code() == ErrorCode.UNAVAILABLE || failure.code() == ErrorCode.MODEL_UNAVAILABLE) {
            return false;
        }
        String id = delivery.address() + " " + delivery.message().getMessageId();
        return failure.code() == ErrorCode.INVALID_DATA || failures.asMap().merge(id, 1, Integer::sum) >= MOST_ATTEMPTS;
    }

    private void park(Delivery delivery, @Nullable MessageHeader header, ChestnutException failure) {
        Message<byte[]> message = delivery.message();
        Map<String, String> properties = new HashMap<>(message.getProperties());
        properties.put("parked-by", worker.id());
        properties.put("parked-from", message.getTopicName());
        context.broker().send(TopicKind.PARKED, delivery.address(), properties, message.getData());
        String topic = context.broker().topic(TopicKind.PARKED, delivery.address());
        String start = new String(message.getData(), 0, Math.min(BYTES_SHOWN, message.getData().length), UTF_8);
        List<Rejections.Entry> entry = List.of(new Rejections.Entry(
                Json.write(start),
                "%s parked a message in %s. %s".formatted(worker.id(), topic, failure.getMessage())));
        Bodies.Envelope envelope = envelope(delivery);
        new StoredRejections(context.ports().catalog())
                .keep(envelope.scope(delivery.address()), envelope.schemaName(), entry);
        if (header != null) {
            context.shared().tickets().park(header.ticket(), stage, failure);
        }
        notice("parked a message in " + topic, failure);
    }

    /** As much of where a message was going as can be read. */
    private static Bodies.Envelope envelope(Delivery delivery) {
        try {
            Bodies.Envelope envelope = delivery.read(Bodies.Envelope.class);
            Names.check(envelope.scope(delivery.address()));
            return envelope.schemaName().isEmpty() ? new Bodies.Envelope(envelope.metadata(), NO_SCHEMA) : envelope;
        } catch (ChestnutException unreadable) {
            return new Bodies.Envelope(new Bodies.Metadata("", "", List.of(), "", ""), NO_SCHEMA);
        }
    }

    private void notice(String action, ChestnutException failure) {
        String line = "%s %s. %s".formatted(worker.id(), action, failure.getMessage());
        if (!line.equals(lastNotice.getAndSet(line))) {
            context.notices().accept(line);
        }
    }
}
