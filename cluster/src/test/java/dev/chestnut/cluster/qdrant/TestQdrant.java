package dev.chestnut.cluster.qdrant;

import dev.chestnut.cluster.Servers;
import dev.chestnut.core.spi.Catalog;
import dev.chestnut.core.spi.MemoryCatalog;
import io.qdrant.client.grpc.Collections.DeleteCollection;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Gives each test indexes with an empty catalog, and afterwards drops the collections that they made and no others. */
public final class TestQdrant implements AfterEachCallback {
    final Catalog names;

    private final List<QdrantIndexes> opened = new ArrayList<>();
    private QdrantConnection direct;

    TestQdrant() {
        this(new MemoryCatalog());
    }

    /** The catalog is emptied afterwards. */
    public TestQdrant(Catalog names) {
        this.names = names;
    }

    public static boolean isReal() {
        return System.getenv("QDRANT_URL") != null && System.getenv("QDRANT_STAND_IN") == null;
    }

    static QdrantSettings settings() {
        Map<String, String> variables = Servers.qdrantVariables();
        return new QdrantSettings(
                URI.create(variables.get("QDRANT_URL")),
                variables.get("QDRANT_API_KEY"),
                Integer.parseInt(variables.getOrDefault("QDRANT_REPLICATION_FACTOR", "1")),
                Integer.parseInt(variables.getOrDefault("QDRANT_SHARD_NUMBER", "1")),
                Optional.ofNullable(System.getenv("CHESTNUT_TLS_CA"))
                        .map(Path::of)
                        .orElse(null));
    }

    /** What another process would see. */
    public QdrantIndexes open() {
        return open(names);
    }

    QdrantIndexes open(Catalog catalog) {
        opened.add(new QdrantIndexes(settings(), catalog));
        return opened.getLast();
    }

    /** Looks at Qdrant as another program would. */
    <T> T call(QdrantConnection.Call<T> call) {
        if (direct == null) {
            direct = new QdrantConnection(settings());
        }
        return direct.call(call);
    }

    void delete(String collection) {
        call(qdrant -> qdrant.collections()
                .delete(DeleteCollection.newBuilder()
                        .setCollectionName(collection)
                        .build()));
    }

    @Override
    public void afterEach(ExtensionContext context) {
        opened.forEach(QdrantIndexes::close);
        for (String key : names.keys("alias/")) {
            delete(CollectionNames.Named.parse(names.get(key).value()).name());
        }
        names.removeAll("");
        if (direct != null) {
            direct.close();
        }
    }
}
