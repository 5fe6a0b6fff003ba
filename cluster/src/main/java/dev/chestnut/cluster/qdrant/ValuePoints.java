package dev.chestnut.cluster.qdrant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.chestnut.core.table.IndexValue;
import io.qdrant.client.PointIdFactory;
import io.qdrant.client.ValueFactory;
import io.qdrant.client.WithPayloadSelectorFactory;
import io.qdrant.client.grpc.Common.PointId;
import io.qdrant.client.grpc.JsonWithInt.Value;
import io.qdrant.client.grpc.Points.PointStruct;
import io.qdrant.client.grpc.Points.Vectors;
import io.qdrant.client.grpc.Points.WithPayloadSelector;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A value as a point, with the specification's payload. */
final class ValuePoints {
    static final String INDEX_NAME = "index_name";
    private static final String INDEX_VALUE = "index_value";
    private static final String TEXT = "text";

    /** As much of the payload as {@link #value} needs. */
    static final WithPayloadSelector VALUE = WithPayloadSelectorFactory.include(List.of(INDEX_NAME, INDEX_VALUE));

    private ValuePoints() {}

    /** Half of a SHA-256, as a UUID of version 8. Stored points depend on it, so it can never change. */
    static PointId id(IndexValue value) {
        Hasher hasher = Hashing.sha256().newHasher();
        put(value.index(), hasher);
        value.parts().forEach(part -> put(part, hasher));
        ByteBuffer digest = ByteBuffer.wrap(hasher.hash().asBytes());
        long versioned = (digest.getLong() & ~0xF000L) | 0x8000L;
        long withVariant = (digest.getLong() & (-1L >>> 2)) | Long.MIN_VALUE;
        return PointIdFactory.id(new UUID(versioned, withVariant));
    }

    static PointStruct point(IndexValue value, Vectors vectors) {
        return PointStruct.newBuilder()
                .setId(id(value))
                .setVectors(vectors)
                .putPayload(INDEX_NAME, ValueFactory.value(value.index()))
                .putPayload(INDEX_VALUE, ValueFactory.list(Lists.transform(value.parts(), ValueFactory::value)))
                .putPayload(TEXT, ValueFactory.value(value.text()))
                .build();
    }

    static IndexValue value(Map<String, Value> payload) {
        return new IndexValue(
                requireNonNull(payload.get(INDEX_NAME), INDEX_NAME).getStringValue(),
                requireNonNull(payload.get(INDEX_VALUE), INDEX_VALUE).getListValue().getValuesList().stream()
                        .map(Value::getStringValue)
                        .toList());
    }

    private static void put(String text, Hasher hasher) {
        byte[] bytes = text.getBytes(UTF_8);
        hasher.putInt(bytes.length).putBytes(bytes);
    }
}
