package dev.chestnut.server.http;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.Decision;
import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.LoadReport;
import dev.chestnut.api.Match;
import dev.chestnut.api.MatchSummary;
import dev.chestnut.api.Option;
import dev.chestnut.api.Reason;
import dev.chestnut.api.RowMatch;
import dev.chestnut.api.Schema;
import dev.chestnut.api.SearchResult;
import dev.chestnut.api.TableStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The server's JSON: the API's records in snake case, enums in lower case, and numbers with all their digits. */
public final class Json {
    public static final String MEDIA_TYPE = "application/json";

    private static final int MAX_DEPTH = 100;
    private static final int MAX_DIGITS = 1000;
    private static final int CONTAINER_WEIGHT = 24;
    private static final String MARK_DECIMALS = "markDecimals";

    private static final int POOLED_BUFFERS = 64;
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    // By default each thread has buffers of its own, and each request has a new thread.
                    .recyclerPool(JsonRecyclerPools.newBoundedPool(POOLED_BUFFERS))
                    // Python writes NaN for a missing number, which should cost that row at most, and not its batch.
                    .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(MAX_DEPTH)
                            .maxNumberLength(MAX_DIGITS)
                            .maxStringLength(Integer.MAX_VALUE)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET, StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .disable(StreamWriteFeature.AUTO_CLOSE_CONTENT)
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .addModule(new SimpleModule()
                    .addSerializer(Enum.class, new LowerCaseEnums())
                    .addSerializer(BigDecimal.class, new PlainDecimals()))
            .addMixIn(Match.class, Omissions.class)
            .addMixIn(DuplicateGroup.class, Omissions.class)
            .addMixIn(RowMatch.class, Omissions.class)
            .addMixIn(SearchResult.class, Omissions.class)
            .addMixIn(Decision.class, WithoutNulls.class)
            .addMixIn(TableStatus.class, Omissions.class)
            .addMixIn(Schema.class, Additions.class)
            .addMixIn(LoadReport.class, Additions.class)
            .addMixIn(MatchSummary.class, Additions.class)
            .build();

    private static final ObjectWriter WRITER = MAPPER.writer();
    private static final ObjectWriter MARKING_WRITER = WRITER.withAttribute(MARK_DECIMALS, true);

    private Json() {}

    /** Maps, lists, text, numbers, booleans and nulls. */
    public static @Nullable Object parse(String text) {
        if (weight(text) > ServerLimits.jsonThatFitsTheHeap()) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "This JSON has too many parts for the server's memory. Send fewer rows at a time, or a file.");
        }
        try {
            return MAPPER.readValue(text, Object.class);
        } catch (StreamConstraintsException | NumberFormatException e) {
            throw new ChestnutException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "JSON may nest " + MAX_DEPTH + " deep, with numbers of " + MAX_DIGITS
                            + " digits and keys of ordinary length.",
                    e);
        } catch (JsonProcessingException e) {
            // Jackson's own message quotes the text, which may hold a token.
            JsonLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new ChestnutException(ErrorCode.INVALID_REQUEST, "The request is not valid JSON" + where + ".");
        }
    }

    /** A text's size for the purpose of memory. A map or list takes far more room parsed than its two brackets do. */
    public static int weight(String text) {
        long containers = 0;
        for (int i = 0; i < text.length(); i++) {
            containers += text.charAt(i) == '{' || text.charAt(i) == '[' ? 1 : 0;
        }
        return (int) Math.min(Integer.MAX_VALUE, text.length() + containers * CONTAINER_WEIGHT);
    }

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String text(@Nullable Object value) {
        try {
            return MAPPER.writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** With {@code markDecimals}, 1.50 is written {@code 150e-2}. No integer or score has that lower-case e. */
    static ObjectWriter writer(boolean markDecimals) {
        return markDecimals ? MARKING_WRITER : WRITER;
    }

    /** What is left out of a search result when there is nothing to say. */
    interface Omissions {
        @JsonInclude(JsonInclude.Include.NON_NULL)
        String explanation();

        @JsonInclude(JsonInclude.Include.NON_NULL)
        List<?> evidence();

        @JsonInclude(JsonInclude.Include.NON_NULL)
        Reason reason();

        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> warnings();

        @JsonInclude(JsonInclude.Include.NON_EMPTY)
        List<String> problems();

        @JsonInclude(JsonInclude.Include.NON_DEFAULT)
        boolean decided();
    }

    @JsonInclude(value = JsonInclude.Include.NON_NULL, content = JsonInclude.Include.ALWAYS)
    interface WithoutNulls {}

    /** What a record works out from its components. */
    interface Additions {
        @JsonProperty
        List<Option.Mention> options();

        @JsonProperty
        String etag();
    }

    private static final class LowerCaseEnums extends JsonSerializer<Object> {
        @Override
        public void serialize(Object value, JsonGenerator out, SerializerProvider provider) throws IOException {
            out.writeString(((Enum<?>) value).name().toLowerCase(Locale.ROOT));
        }
    }

    private static final class PlainDecimals extends JsonSerializer<BigDecimal> {
        @Override
        public void serialize(BigDecimal value, JsonGenerator out, SerializerProvider provider) throws IOException {
            if (provider.getAttribute(MARK_DECIMALS) instanceof Boolean mark && mark) {
                out.writeNumber(value.unscaledValue() + "e" + -(long) value.scale());
            } else {
                out.writeNumber(Math.abs((long) value.scale()) > MAX_DIGITS ? value.toString() : value.toPlainString());
            }
        }
    }
}
