package dev.chestnut.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import dev.chestnut.core.spi.Embedder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;

/** A model whose vectors are kept in a folder, so that no run embeds a text that an earlier one did. */
final class RememberingModel implements Embedder {
    private final Embedder model;
    private final RocksDB vectors;

    private RememberingModel(Embedder model, RocksDB vectors) {
        this.model = model;
        this.vectors = vectors;
    }

    static RememberingModel of(Embedder model, Path folder) {
        Path own = folder.resolve(
                Hashing.sha256().hashString(model.fingerprint(), UTF_8).toString());
        try {
            return new RememberingModel(
                    model, RocksDB.open(Files.createDirectories(own).toString()));
        } catch (IOException | RocksDBException e) {
            model.close();
            throw new IllegalStateException("Cannot keep vectors in " + own + ": " + e.getMessage(), e);
        }
    }

    @Override
    public List<float[]> embed(List<String> texts) {
        try {
            List<String> fresh = texts.stream()
                    .distinct()
                    .filter(text -> !vectors.keyExists(text.getBytes(UTF_8)))
                    .toList();
            List<float[]> made = fresh.isEmpty() ? List.of() : model.embed(fresh);
            for (int i = 0; i < made.size(); i++) {
                ByteBuffer bytes = ByteBuffer.allocate(made.get(i).length * Float.BYTES);
                bytes.asFloatBuffer().put(made.get(i));
                vectors.put(fresh.get(i).getBytes(UTF_8), bytes.array());
            }
            List<byte[]> keys = texts.stream().map(text -> text.getBytes(UTF_8)).toList();
            return keys.isEmpty()
                    ? List.of()
                    : vectors.multiGetAsList(keys).stream()
                            .map(RememberingModel::floats)
                            .toList();
        } catch (RocksDBException e) {
            throw new IllegalStateException(e);
        }
    }

    private static float[] floats(byte[] bytes) {
        float[] vector = new float[bytes.length / Float.BYTES];
        ByteBuffer.wrap(bytes).asFloatBuffer().get(vector);
        return vector;
    }

    @Override
    public String fingerprint() {
        return model.fingerprint();
    }

    @Override
    public void close() {
        vectors.close();
        model.close();
    }
}
