package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.coordination.Ticket;
import dev.chestnut.cluster.coordination.TicketStore;
import dev.chestnut.cluster.coordination.VersionClock;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.stage.ValueEmbedder;
import dev.chestnut.core.table.Column;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.RowIds;
import dev.chestnut.core.table.Table;
import dev.chestnut.core.table.TableId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Sends work to the stages, and opens a ticket for each message. */
final class WorkSender {
    /** The sender of a ticket for which no call is waiting. */
    static final long NOBODY = 0;

    /** JSON takes up to six bytes for a character. */
    private static final int MOST_CHARACTERS = Broker.MOST_BYTES / 7;

    /** What a number takes in a message: about twelve characters of one byte, once for each dialect. */
    private static final int CHARACTERS_PER_NUMBER = 5;

    private static final int OVERHEAD = 4;

    private final Broker broker;
    private final TicketStore tickets;
    private final VersionClock versions;
    private final SearchStates searchStates;

    WorkSender(Broker broker, TicketStore tickets, VersionClock versions, SearchStates searchStates) {
        this.broker = broker;
        this.tickets = tickets;
        this.versions = versions;
        this.searchStates = searchStates;
    }

    /** Sends a batch, in as many messages as it takes. */
    void send(Table table, RowBatch batch, String flow, long sender) {
        send(table, batch, flow, sender, null);
    }

    /**
     * Sends the values of rows that are stored.
     *
     * @param cause the message that brought them, if it has a ticket
     */
    void sendValues(Table table, RowBatch batch, String flow, @Nullable Ticket cause) {
        send(table, RowBatch.of(table, batch.version(), RowBatch.Action.BACKFILL, batch.rows()), flow, NOBODY, cause);
    }

    private void send(Table table, RowBatch batch, String flow, long sender, @Nullable Ticket cause) {
        versions.publish(batch.version());
        String search = searchStates.state(table);
        for (List<Row> rows : split(needed(table, batch), WorkSender::characters)) {
            RowBatch part = new RowBatch(
                    batch.table(), batch.generation(), batch.catalogVersion(), batch.version(), batch.action(), rows);
            Map<Stage, Integer> sizes = sizes(table, part);
            long start = System.nanoTime();
            Ticket ticket = cause == null ? Ticket.of(table.id().uid(), versions.next()) : cause.child();
            MessageHeader header = new MessageHeader(
                    ticket,
                    sizes.keySet(),
                    part.generation(),
                    part.catalogVersion(),
                    part.version(),
                    part.action(),
                    search);
            byte[] body = Bodies.write(Bodies.Rows.of(part, ticket));
            if (body.length > Broker.MOST_BYTES) {
                throw new ChestnutException(
                        ErrorCode.LIMIT_EXCEEDED,
                        "The row %s takes %s bytes, and on a cluster the limit is %s. Rows before it may have been stored."
                                .formatted(RowIds.display(rows.getFirst().id()), body.length, Broker.MOST_BYTES));
            }
            broker.send(TopicKind.ROWS, Address.of(table.id().tenant(), flow), header.properties(), body);
            tickets.open(ticket, sizes, flow, sender);
            if (System.nanoTime() - start > TicketStore.LONGEST_SEND.toNanos()) {
                throw new ChestnutException(
                        ErrorCode.UNAVAILABLE,
                        "Sending the rows took too long to keep track of them. Store them again.");
            }
        }
    }

    /** Sends the vectors that were made for a message. */
    void send(ValueEmbedder.Embedded embedded, MessageHeader cause, String flow) {
        TableId table = embedded.space().table();
        ToLongFunction<VectorIndex.Entry> characters =
                entry -> 2L * entry.value().text().length() + (long) CHARACTERS_PER_NUMBER * entry.vector().length;
        for (List<VectorIndex.Entry> entries : split(embedded.entries(), characters)) {
            Ticket ticket = cause.ticket().child();
            MessageHeader header = new MessageHeader(
                    ticket,
                    Set.of(Stage.VECTORS),
                    embedded.space().number(),
                    cause.catalogVersion(),
                    cause.version(),
                    RowBatch.Action.PUT,
                    "");
            Bodies.Vectors body = new Bodies.Vectors(
                    Bodies.Metadata.of(table, ticket), table.schema(), Lists.transform(entries, Bodies.Embedding::of));
            broker.send(TopicKind.VECTORS, Address.of(table.tenant(), flow), header.properties(), Bodies.write(body));
            tickets.open(ticket, Map.of(Stage.VECTORS, entries.size()), flow, NOBODY);
        }
    }

    /** The messages of a batch share its version, so of two rows with one id only the later is sent. */
    private static Collection<Row> needed(Table table, RowBatch batch) {
        Set<String> searched = table.fuzzyIndexes().stream()
                .flatMap(index -> index.columns().stream())
                .map(Column::storage)
                .collect(toSet());
        Map<String, Row> rows = LinkedHashMap.newLinkedHashMap(batch.rows().size());
        for (Row row : batch.rows()) {
            rows.put(
                    row.id(),
                    batch.action() == RowBatch.Action.PUT
                            ? row
                            : new Row(row.id(), Maps.filterKeys(row.cells(), searched::contains), ""));
        }
        return rows.values();
    }

    private static Map<Stage, Integer> sizes(Table table, RowBatch batch) {
        Map<Stage, Integer> sizes = new EnumMap<>(Stage.class);
        sizes.put(Stage.ROWS, batch.rows().size());
        if (batch.action() != RowBatch.Action.REMOVE) {
            sizes.put(Stage.SPELLING, table.fuzzyValues(batch.rows()).size());
            sizes.put(
                    Stage.VECTORS,
                    table.spaceToFill() == null
                            ? 0
                            : table.valuesToEmbed(batch.rows()).size());
            sizes.entrySet().removeIf(size -> size.getKey() != Stage.ROWS && size.getValue() == 0);
        }
        return sizes;
    }

    private static long characters(Row row) {
        long characters = (long) row.id().length() + row.source().length() + OVERHEAD;
        for (Map.Entry<String, String> cell : row.cells().entrySet()) {
            characters += cell.getKey().length() + cell.getValue().length() + 1;
        }
        return characters;
    }

    private static <T> List<List<T>> split(Collection<T> items, ToLongFunction<T> characters) {
        List<List<T>> parts = new ArrayList<>();
        long room = -1;
        for (T item : items) {
            long size = characters.applyAsLong(item);
            if (size > room) {
                parts.add(new ArrayList<>());
                room = MOST_CHARACTERS;
            }
            parts.getLast().add(item);
            room -= size;
        }
        return parts;
    }
}
