package dev.chestnut.cluster.pulsar;

import static dev.chestnut.fuzz.Oracles.expect;
import static dev.chestnut.fuzz.Oracles.expectEqual;
import static dev.chestnut.fuzz.Oracles.unlessRefused;

import com.google.common.base.Splitter;
import dev.chestnut.api.Chestnut;
import dev.chestnut.api.NearestRequest;
import dev.chestnut.api.QueryRequest;
import dev.chestnut.api.WriteRequest;
import dev.chestnut.core.schema.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a message as each kind that a worker takes, and makes the call that the kind stands for. */
public final class PulsarMessages {
    private static final Address ADDRESS = Address.parse("default");

    private PulsarMessages() {}

    /** @param properties as {@code name=value}, between spaces */
    public static void check(Chestnut chestnut, String properties, byte[] body) {
        MessageHeader header =
                unlessRefused(() -> MessageHeader.read(parse(properties))).orElse(null);
        if (header != null) {
            expectEqual(MessageHeader.read(header.properties()), header, "A header reads back");
            unlessRefused(() -> read(body, Bodies.Rows.class).batch(ADDRESS, header));
            unlessRefused(() -> read(body, Bodies.Envelope.class).table(ADDRESS, header));
            return;
        }
        unlessRefused(() -> read(body, Bodies.Vectors.class).embeddings().stream()
                .map(Bodies.Embedding::entry)
                .toList());
        unlessRefused(() -> {
            Bodies.ForeignRows rows = Bodies.read(body, Bodies.ForeignRows.class);
            rows.rows().forEach(Json::write);
            return chestnut.write(
                    rows.scope(ADDRESS), WriteRequest.of(rows.schemaName(), rows.rows(), "", true, false));
        });
        unlessRefused(() -> {
            Responders.RowsRequest request = Bodies.read(body, Responders.RowsRequest.class);
            return Bodies.write(chestnut.query(
                    ADDRESS.scope(request.user(), request.collection()),
                    QueryRequest.of(request.query()).withVariables(request.variables())));
        });
        unlessRefused(() -> {
            Responders.VectorsRequest request = read(body, Responders.VectorsRequest.class);
            List<float[]> vectors = request.vector().length > 0 ? List.of(request.vector()) : request.vectors();
            return chestnut.nearest(
                    ADDRESS.scope(request.user(), request.collection()),
                    NearestRequest.of(vectors, request.schemaName(), request.limit()));
        });
    }

    /** What is read can be written, and that reads the same. */
    private static <T> T read(byte[] body, Class<T> type) {
        T message = Bodies.read(body, type);
        byte[] written = Bodies.write(Bodies.read(Bodies.write(message), type));
        expect(Arrays.equals(Bodies.write(Bodies.read(written, type)), written), "Not read back", message);
        return message;
    }

    private static Map<String, String> parse(String properties) {
        Map<String, String> parsed = new HashMap<>();
        for (String property : Splitter.on(' ').split(properties)) {
            List<String> parts = Splitter.on('=').limit(2).splitToList(property);
            parsed.put("chestnut-" + parts.getFirst(), parts.getLast());
        }
        return parsed;
    }
}
