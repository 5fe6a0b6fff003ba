package dev.chestnut.cluster.qdrant;

import static io.qdrant.client.ValueFactory.list;
import static io.qdrant.client.ValueFactory.value;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.reflect.Reflection;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.MemoryCatalog;
import dev.chestnut.core.spi.SpellingIndex;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.TableId;
import dev.chestnut.core.table.VectorSpace;
import io.qdrant.client.WithPayloadSelectorFactory;
import io.qdrant.client.grpc.Collections.ChangeAliases;
import io.qdrant.client.grpc.Collections.CollectionDescription;
import io.qdrant.client.grpc.Collections.ListCollectionsRequest;
import io.qdrant.client.grpc.Points.RetrievedPoint;
import io.qdrant.client.grpc.Points.ScrollPoints;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What other programs see in Qdrant, and how tables and processes keep out of each other's way. */
class QdrantLayoutTest {
    private static final float[] EAST = {1, 0};
    private static final String SUFFIX = "-[0-9a-f]{12}";

    @RegisterExtension
    final TestQdrant qdrant = new TestQdrant();

    private final String tenant = "test" + ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE);
    private final String usual = "rows_" + tenant + "_geo_streets_2";
    private final VectorSpace first = space("geo", "streets", 1);
    private final VectorSpace successor = space("geo", "streets", 2);
    private VectorIndex vectors;

    @BeforeEach
    void open() {
        vectors = qdrant.open().vectors();
    }

    @Test
    void theFirstWriteMakesTheSpecificationsCollectionAndPoint() {
        VectorSpace space = space("Geo-Data", "2024 streets", 1);
        IndexValue corner = new IndexValue("name,type", List.of("CHESTNUT", "ST"));
        assertThat(vectors.missing(space, List.of(corner))).containsExactly(corner);
        assertThat(vectors.nearest(space, Set.of("name"), EAST, 1)).isEmpty();
        vectors.add(space, List.of());
        assertThat(collections()).isEmpty();

        vectors.add(space, List.of(new VectorIndex.Entry(corner, EAST)));
        qdrant.open().spelling().add(space.table(), List.of(new SpellingIndex.Entry(corner, List.of("st"))));

        String stem = tenant + "_geo_data_r_2024_streets";
        assertThat(collections())
                .containsExactly("rows_" + stem + "_2", "spellings_" + stem)
                .allSatisfy(collection -> assertThat(points(collection))
                        .singleElement()
                        .returns(
                                "9cddaf13-f10d-85c3-899d-a6f2d90f1e21",
                                point -> point.getId().getUuid())
                        .returns(
                                Map.of(
                                        "index_name", value("name,type"),
                                        "index_value", list(List.of(value("CHESTNUT"), value("ST"))),
                                        "text", value("CHESTNUT ST")),
                                RetrievedPoint::getPayloadMap));
    }

    @Test
    void tablesWhoseNamesCleanAlikeOrStartAlikeAreKeptApart() {
        VectorSpace alike = space("Geo", "streets", 2);
        VectorSpace longer = space("geo", "streets_2", 3);
        add(vectors, first, "oak");
        add(vectors, alike, "ash");
        add(vectors, longer, "elm");
        assertThat(collections())
                .hasSize(3)
                .contains(usual, usual + "_2")
                .anyMatch(name -> name.matches(usual + SUFFIX));

        vectors.drop(first);

        assertThat(collections()).hasSize(2).doesNotContain(usual);
        assertThat(texts(alike)).containsExactly("ash");
        assertThat(texts(longer)).containsExactly("elm");
    }

    @Test
    void namesTooLongForQdrantAreCutAndKeptApart() {
        List<VectorSpace> spaces = List.of(space("c".repeat(300), "a", 1), space("c".repeat(300), "b", 2));
        spaces.forEach(space -> add(vectors, space, space.table().schema()));

        assertThat(spaces).map(this::texts).containsExactly(List.of("a"), List.of("b"));
    }

    @Test
    void aCollectionThatAnotherProgramMadeIsLeftAlone() {
        VectorIndex another = qdrant.open(new MemoryCatalog()).vectors();
        add(another, successor, "theirs");
        try {
            add(vectors, first, "ours");
            assertThat(texts(first)).containsExactly("ours");
            vectors.drop(first);

            assertThat(collections()).containsExactly(usual);
            assertThat(points(usual)).hasSize(1);
        } finally {
            another.drop(successor);
        }
    }

    @Test
    void aSuccessorTakesTheNameAndNoLateWriteOrDropReachesIt() {
        VectorIndex late = qdrant.open().vectors();
        add(late, first, "oak");
        vectors.drop(first);
        add(vectors, successor, "ash");
        assertThat(late.count(first)).isZero();

        add(late, first, "elm");
        late.drop(first);
        late.drop(first);

        assertThat(collections()).containsExactly(usual);
        assertThat(texts(successor)).containsExactly("ash");
    }

    @Test
    void aWriteThatIsOvertakenByADropAndASuccessorDoesNotGetTheSuccessorDropped() {
        add(vectors, first, "oak");
        qdrant.delete(usual);
        AtomicBoolean superseded = new AtomicBoolean();
        Catalog stalling = Reflection.newProxy(Catalog.class, (proxy, method, arguments) -> {
            Object answer = method.invoke(qdrant.names, arguments);
            if (!superseded.getAndSet(true)) {
                vectors.drop(first);
                add(vectors, successor, "ash");
            }
            return answer;
        });
        add(qdrant.open(stalling).vectors(), first, "elm");

        vectors.drop(first);

        assertThat(texts(successor)).containsExactly("ash");
        assertThat(texts(first)).isEmpty();
        assertThat(collections()).containsExactly(usual);
    }

    @Test
    void aDropThatIsCutShortCanBeRepeated() {
        add(vectors, first, "oak");
        Catalog failing = Reflection.newProxy(Catalog.class, (proxy, method, arguments) -> {
            if (method.getName().equals("removeAll")) {
                throw new IllegalStateException("killed");
            }
            return method.invoke(qdrant.names, arguments);
        });
        assertThatThrownBy(() -> qdrant.open(failing).vectors().drop(first)).hasMessage("killed");
        add(vectors, successor, "ash");

        vectors.drop(first);

        assertThat(texts(successor)).containsExactly("ash");
        assertThat(qdrant.names.keys("alias/")).hasSize(1);
    }

    @Test
    void aLostCollectionReadsAsEmptyAndIsMadeAgain() {
        add(vectors, first, "oak");
        qdrant.delete(usual);
        assertThat(texts(first)).isEmpty();

        add(vectors, first, "ash");

        assertThat(collections()).containsExactly(usual);
        assertThat(texts(first)).containsExactly("ash");
    }

    /** A collection's snapshot doesn't hold its aliases. */
    @Test
    void aCollectionThatLostItsAliasIsTakenUpByTheNextWrite() {
        add(vectors, first, "oak");
        ChangeAliases.Builder removal = ChangeAliases.newBuilder();
        removal.addActionsBuilder()
                .getDeleteAliasBuilder()
                .setAliasName(CollectionOwner.of(first).alias());
        qdrant.call(client -> client.collections().updateAliases(removal.build()));

        add(vectors, first, "ash");

        assertThat(texts(first)).containsExactlyInAnyOrder("oak", "ash");
    }

    @Test
    void processesThatWriteFirstAtOnceShareOneCollection() {
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            IntStream.range(0, 4)
                    .mapToObj(i -> {
                        VectorIndex process = qdrant.open().vectors();
                        return CompletableFuture.runAsync(() -> add(process, first, "lot " + i), threads);
                    })
                    .toList()
                    .forEach(CompletableFuture::join);
        }

        assertThat(collections()).containsExactly(usual);
        assertThat(vectors.count(first)).isEqualTo(4);
    }

    private VectorSpace space(String collection, String schema, long uid) {
        return new VectorSpace(new TableId(tenant, collection, schema, uid), 1, "some/model", null);
    }

    private static void add(VectorIndex index, VectorSpace space, String text) {
        index.add(space, List.of(new VectorIndex.Entry(new IndexValue("name", List.of(text)), EAST)));
    }

    private List<String> texts(VectorSpace space) {
        try (Stream<IndexValue> values = vectors.values(space)) {
            return values.map(IndexValue::text).toList();
        }
    }

    private List<String> collections() {
        return qdrant
                .call(client -> client.collections().list(ListCollectionsRequest.getDefaultInstance()))
                .getCollectionsList()
                .stream()
                .map(CollectionDescription::getName)
                .filter(name -> name.contains(tenant))
                .sorted()
                .toList();
    }

    private List<RetrievedPoint> points(String collection) {
        ScrollPoints request = ScrollPoints.newBuilder()
                .setCollectionName(collection)
                .setWithPayload(WithPayloadSelectorFactory.enable(true))
                .setLimit(10)
                .build();
        return qdrant.call(client -> client.points().scroll(request)).getResultList();
    }
}
