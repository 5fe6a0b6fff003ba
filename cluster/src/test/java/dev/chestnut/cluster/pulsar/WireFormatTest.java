package dev.chestnut.cluster.pulsar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.cluster.coordination.Ticket;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.Pipeline.Stage;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.TableId;
import dev.chestnut.runtime.Mutations;
import java.io.IOException;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Seeded messages are read back as they were written, and spoiled ones are read or refused with a reason. */
class WireFormatTest {
    private static final int MESSAGES = 500;

    private Mutations dice;
    private Random random;

    static IntStream seeds() {
        return Mutations.seeds();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void rows_comeBackWithTheirTableAndStamp(int seed) {
        begin(seed);
        for (int i = 0; i < MESSAGES; i++) {
            RowBatch batch = batch();
            MessageHeader sent = header(batch);
            Address address =
                    Address.parse(Address.of(batch.table().tenant(), "default").toString());
            byte[] body = Bodies.write(Bodies.Rows.of(batch, sent.ticket()));

            MessageHeader header = MessageHeader.read(sent.properties());

            assertThat(header).isEqualTo(sent);
            assertThat(Bodies.read(body, Bodies.Rows.class).batch(address, header))
                    .isEqualTo(batch);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void vectors_comeBackToTheBit_fromEitherDialectsKey(int seed) throws IOException {
        begin(seed);
        for (int i = 0; i < MESSAGES; i++) {
            List<VectorIndex.Entry> sent = some(this::entry);
            ObjectNode body = (ObjectNode) Json.MAPPER.readTree(vectors(sent));
            body.get("embeddings")
                    .forEach(embedding -> ((ObjectNode) embedding).remove(dice.pick(List.of("vector", "vectors"))));

            assertThat(entries(Json.MAPPER.writeValueAsBytes(body)))
                    .usingRecursiveComparison()
                    .isEqualTo(sent);
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void spoiledBodies_areReadWholeOrRefused(int seed) {
        begin(seed);
        int refused = 0;
        for (int i = 0; i < MESSAGES; i++) {
            RowBatch batch = batch();
            MessageHeader header = header(batch);
            byte[] rows = Bodies.write(Bodies.Rows.of(batch, header.ticket()));
            refused += refusals(
                    rows,
                    body -> assertThat(Bodies.read(body, Bodies.Rows.class)
                                    .batch(Address.parse("default"), header)
                                    .rows())
                            .allSatisfy(row -> assertThat(row).hasNoNullFieldsOrProperties())
                            .allSatisfy(row -> assertThat(row.cells().values()).doesNotContainNull()));
            refused += refusals(
                    rows,
                    body -> assertThat(
                                    Bodies.read(body, Bodies.ForeignRows.class).rows())
                            .doesNotContainNull());
            refused += refusals(
                    vectors(some(this::entry)),
                    body -> assertThat(entries(body))
                            .allSatisfy(entry -> assertThat(entry.vector()).isNotEmpty())
                            .allSatisfy(
                                    entry -> assertThat(entry.value().parts()).doesNotContainNull()));
        }
        assertThat(refused).isBetween(MESSAGES, 2 * MESSAGES);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void spoiledStamps_areRefused(int seed) {
        begin(seed);
        for (int i = 0; i < MESSAGES; i++) {
            Map<String, String> properties = new TreeMap<>(header(batch()).properties());
            // Any text will do for this one.
            properties.remove("chestnut-search");
            properties.put(
                    dice.pick(List.copyOf(properties.keySet())),
                    dice.pick(List.of("", "1.5", "9".repeat(20), dice.text())));

            assertThat(isRefused(() -> MessageHeader.read(properties), properties.toString()))
                    .isTrue();
        }
    }

    private void begin(int seed) {
        dice = new Mutations(seed);
        random = dice.random();
    }

    private int refusals(byte[] sound, Consumer<byte[]> read) {
        String spoiled = dice.spoil(new String(sound, UTF_8));
        return isRefused(() -> read.accept(spoiled.getBytes(UTF_8)), spoiled) ? 1 : 0;
    }

    private static boolean isRefused(Runnable read, String message) {
        try {
            read.run();
            return false;
        } catch (ChestnutException refusal) {
            assertThat(refusal.code()).as(message).isEqualTo(ErrorCode.INVALID_DATA);
            assertThat(refusal.getMessage()).as(message).doesNotContain("java", "dev.chestnut", "Exception");
            return true;
        } catch (RuntimeException | AssertionError fault) {
            throw new AssertionError(message, fault);
        }
    }

    private static List<VectorIndex.Entry> entries(byte[] body) {
        return Bodies.read(body, Bodies.Vectors.class).embeddings().stream()
                .map(Bodies.Embedding::entry)
                .toList();
    }

    private byte[] vectors(List<VectorIndex.Entry> entries) {
        TableId table = table();
        return Bodies.write(new Bodies.Vectors(
                Bodies.Metadata.of(table, new Ticket(table.uid(), 1, 2)),
                table.schema(),
                Lists.transform(entries, Bodies.Embedding::of)));
    }

    private VectorIndex.Entry entry() {
        float[] vector = new float[1 + random.nextInt(8)];
        for (int i = 0; i < vector.length; i++) {
            vector[i] = Math.scalb(random.nextFloat() - 0.5f, -random.nextInt(60));
        }
        return new VectorIndex.Entry(new IndexValue(dice.text(), some(dice::text)), vector);
    }

    private TableId table() {
        return new TableId(
                dice.pick(List.of("default", "trustgraph", dice.text())), dice.text(), dice.text(), random.nextLong());
    }

    private RowBatch batch() {
        Supplier<Map<String, String>> cells = () -> some(dice::text).stream()
                .distinct()
                .collect(toMap(field -> field, field -> dice.pick(List.of("", dice.text()))));
        return new RowBatch(
                table(),
                random.nextInt(100),
                random.nextLong(),
                random.nextLong(),
                dice.pick(Arrays.asList(RowBatch.Action.values())),
                some(() -> new Row(dice.text(), cells.get(), dice.text())));
    }

    private MessageHeader header(RowBatch batch) {
        return new MessageHeader(
                new Ticket(batch.table().uid(), random.nextLong(), random.nextLong()),
                EnumSet.copyOf(some(() -> dice.pick(Arrays.asList(Stage.values())))),
                batch.generation(),
                batch.catalogVersion(),
                batch.version(),
                batch.action(),
                dice.text());
    }

    private <T> List<T> some(Supplier<T> item) {
        return Stream.generate(item).limit(1 + random.nextInt(3)).toList();
    }
}
