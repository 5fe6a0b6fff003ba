package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import dev.chestnut.cluster.coordination.Ticket;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.RowBatch;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What Chestnut adds to a message, as its properties, so that it has the same effect whenever and however often it
 * arrives. A message from another program has none.
 *
 * @param stages those that have work in it
 * @param number the generation of its rows, or the space of its vectors
 * @param search see {@link SearchStates#state}
 */
record MessageHeader(
        Ticket ticket,
        Set<Stage> stages,
        int number,
        long catalogVersion,
        long version,
        RowBatch.Action action,
        String search) {

    private static final String PREFIX = "chestnut-";

    static @Nullable MessageHeader read(Map<String, String> properties) {
        if (!properties.containsKey(PREFIX + "table")) {
            return null;
        }
        UnaryOperator<String> property = name -> properties.getOrDefault(PREFIX + name, "");
        ToLongFunction<String> number = name -> Long.parseLong(property.apply(name));
        try {
            return new MessageHeader(
                    new Ticket(number.applyAsLong("table"), number.applyAsLong("issued"), number.applyAsLong("nonce")),
                    Splitter.on(',')
                            .splitToStream(property.apply("stages"))
                            .map(Stage::valueOf)
                            .collect(toSet()),
                    Math.toIntExact(number.applyAsLong("number")),
                    number.applyAsLong("catalog-version"),
                    number.applyAsLong("version"),
                    RowBatch.Action.valueOf(property.apply("action")),
                    property.apply("search"));
        } catch (IllegalArgumentException | ArithmeticException e) {
            throw Bodies.unreadable("one of its " + PREFIX + "* properties is missing or wrong");
        }
    }

    Map<String, String> properties() {
        return Map.of(
                PREFIX + "table", Long.toString(ticket.tableUid()),
                PREFIX + "issued", Long.toString(ticket.issued()),
                PREFIX + "nonce", Long.toString(ticket.nonce()),
                PREFIX + "stages", stages.stream().sorted().map(Stage::name).collect(joining(",")),
                PREFIX + "number", Integer.toString(number),
                PREFIX + "catalog-version", Long.toString(catalogVersion),
                PREFIX + "version", Long.toString(version),
                PREFIX + "action", action.name(),
                PREFIX + "search", search);
    }
}
