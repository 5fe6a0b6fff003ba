package dev.chestnut.core.schema;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.deser.std.JsonNodeDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;

/** The engine's one JSON mapper. It keeps every digit of a number. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .addModule(new SimpleModule()
                    .addSerializer(BigDecimal.class, new AnyDecimal())
                    .addDeserializer(JsonNode.class, new Trees()))
            .build();

    private Json() {}

    public static String write(Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Jackson lets an unchecked exception out for a number such as 1e9999999999, where callers expect broken JSON. */
    private static final class Trees extends JsonNodeDeserializer {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonNode deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            try {
                return super.deserialize(parser, context);
            } catch (NumberFormatException e) {
                throw new JsonParseException(parser, "A number's exponent is too large", e);
            }
        }
    }

    /** Jackson refuses to write a number such as 1e99999 in plain digits, so it keeps its exponent. */
    private static final class AnyDecimal extends JsonSerializer<BigDecimal> {
        private static final int MOST_PLAIN_SCALE = 9999;

        @Override
        public void serialize(BigDecimal value, JsonGenerator out, SerializerProvider provider) throws IOException {
            if (Math.abs((long) value.scale()) > MOST_PLAIN_SCALE) {
                out.writeNumber(value.toString());
            } else {
                out.writeNumber(value);
            }
        }
    }
}
