package dev.chestnut.client;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Match;
import dev.chestnut.api.WriteRequest;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** The API's records to and from the server's JSON. Keys that a newer server adds are ignored. */
final class Json {
    static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNumberLength(10_000)
                            .build())
                    .build())
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
            .withConfigOverride(
                    List.class, lists -> lists.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .addMixIn(Match.class, AbsentEvidence.class)
            .addMixIn(DuplicateGroup.class, AbsentEvidence.class)
            .withConfigOverride(
                    WriteRequest.class,
                    // The key goes in a header.
                    writes -> writes.setIgnorals(
                            JsonIgnoreProperties.Value.forIgnoredProperties("idempotency_key", "idempotencyKey")))
            .build();

    /** Other lists are left out when they are empty, and this one when it was not asked for. */
    interface AbsentEvidence {
        @JsonSetter(nulls = Nulls.SET)
        List<?> evidence();
    }

    private Json() {}

    /** Reads a reply in which the server has marked each exact decimal with a lower-case e. The rest are doubles. */
    static JsonParser parser(InputStream reply) throws IOException {
        return new JsonParserDelegate(MAPPER.createParser(reply)) {
            @Override
            public NumberTypeFP getNumberTypeFP() throws IOException {
                return getText().contains("e") ? NumberTypeFP.BIG_DECIMAL : NumberTypeFP.DOUBLE64;
            }
        };
    }

    /** The missing node for an empty reply. */
    static JsonNode parse(InputStream reply) throws IOException {
        try (JsonParser parser = parser(reply)) {
            JsonNode tree = MAPPER.readTree(parser);
            return tree == null ? MissingNode.getInstance() : tree;
        }
    }

    static byte[] bytes(Object request) {
        try {
            return MAPPER.writeValueAsBytes(request);
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.INVALID_REQUEST,
                    "A request may hold only text, numbers, booleans, nulls, lists and maps: " + e.getOriginalMessage(),
                    e);
        }
    }

    /** A record's components, to add to or take from. */
    static ObjectNode tree(Object record) {
        return MAPPER.valueToTree(record);
    }

    static <T> T read(JsonNode reply, Class<T> type) {
        try {
            return MAPPER.treeToValue(reply, type);
        } catch (JsonProcessingException e) {
            throw new ChestnutException(
                    ErrorCode.UNAVAILABLE, "Cannot understand the server's reply: " + e.getOriginalMessage(), e);
        }
    }

    static <T> List<T> readList(JsonNode reply, Class<T> type) {
        return reply.valueStream().map(element -> read(element, type)).toList();
    }
}
