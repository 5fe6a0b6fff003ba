package dev.chestnut.core.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.SchemaRequest;
import dev.chestnut.api.Scope;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.catalog.SchemaEdits;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.core.spi.MemoryBackend;
import dev.chestnut.core.spi.VectorChecks;
import dev.chestnut.core.table.Index;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test an engine over in-memory ports, with a schema "places" and a model that counts letters. */
public abstract class MemoryEngineTest {
    protected static final Scope SCOPE = Scope.DEFAULT;
    protected static final String TENANT = SCOPE.tenant();

    protected final MemoryBackend ports = backend();

    /** Every text that the model was given. */
    protected final List<String> embedded = new CopyOnWriteArrayList<>();

    protected Engine engine;

    protected MemoryBackend backend() {
        return new MemoryBackend();
    }

    @BeforeEach
    final void createPlaces() {
        start();
        define("'indexes': ['city']");
    }

    @AfterEach
    final void stop() {
        engine.close();
    }

    protected final void start() {
        engine = new Engine(ports, this::letterCounter, new ModelChoice(null, "letters"), notice -> {});
    }

    /** Puts the schema with these indexes, with single quotes standing for double ones. */
    protected final void define(String indexes) {
        String json = "{'fields': [{'name': 'id', 'type': 'integer', 'primary_key': true}, {'name': 'city'}], "
                + indexes + "}";
        new SchemaEdits(engine.tenants(), ports.rows())
                .put(TENANT, SchemaRequest.of("places", json.replace('\'', '"')));
    }

    /** Writes a row for each city, with ids from 0. */
    protected final void write(String... cities) {
        List<Map<String, Object>> rows = IntStream.range(0, cities.length)
                .mapToObj(id -> Map.<String, Object>of("id", id, "city", cities[id]))
                .toList();
        engine.writes(SCOPE).write(WriteRequest.of("places", rows));
    }

    protected final Table places() {
        return engine.tenants().view(TENANT).table(SCOPE.collection(), "places");
    }

    /** An index that is removed and added again has a new storage name. */
    protected final IndexValue city(String name) {
        return new IndexValue(
                places().fuzzyIndexes().stream().map(Index::storage).findAny().orElse("city"), List.of(name));
    }

    protected static void assertFails(ErrorCode code, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        ChestnutException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    private Embedder letterCounter(String model) {
        return new Embedder() {
            @Override
            public List<float[]> embed(List<String> texts) {
                embedded.addAll(texts);
                return texts.stream()
                        .map(text -> {
                            float[] counts = new float[16];
                            text.chars().forEach(letter -> counts[letter % counts.length]++);
                            return VectorChecks.unit(counts);
                        })
                        .toList();
            }

            @Override
            public String fingerprint() {
                return model;
            }

            @Override
            public void close() {}
        };
    }
}
