package dev.chestnut.cluster.pulsar;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.cfg.MutableConfigOverride;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.api.Scope;
import dev.chestnut.cluster.coordination.Ticket;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.spi.RowBatch;
import dev.chestnut.core.spi.VectorIndex;
import dev.chestnut.core.table.IndexValue;
import dev.chestnut.core.table.Row;
import dev.chestnut.core.table.TableId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** The JSON of the specification's messages. It is written with the keys of both of TrustGraph's dialects, and read in either. */
final class Bodies {
    private static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .withConfigOverride(String.class, Bodies::nullIsEmpty)
            .withConfigOverride(List.class, Bodies::nullIsEmpty)
            .withConfigOverride(Map.class, Bodies::nullIsEmpty)
            .withConfigOverride(float[].class, Bodies::nullIsEmpty)
            .build();

    private Bodies() {}

    /** What every message on the persistent topics has. */
    interface Addressed {
        Metadata metadata();

        String schemaName();

        default Scope scope(Address address) {
            return address.scope(metadata().user(), metadata().collection());
        }

        default TableId table(Address address, MessageHeader header) {
            Scope scope = scope(address);
            return new TableId(
                    scope.tenant(),
                    scope.collection(),
                    schemaName(),
                    header.ticket().tableUid());
        }
    }

    record Metadata(String id, String root, List<Object> metadata, String user, String collection) {
        static Metadata of(TableId table, Ticket ticket) {
            return new Metadata("chestnut-" + ticket.issued(), "", List.of(), table.tenant(), table.collection());
        }
    }

    record Envelope(Metadata metadata, String schemaName) implements Addressed {}

    /**
     * The specification's {@code ExtractedObject}. The last three keys are Chestnut's.
     *
     * @param values new rows. Other programs would store whatever is here, so it is empty for any other action.
     * @param storedValues the cells of rows that are stored already
     */
    record Rows(
            Metadata metadata,
            String schemaName,
            @JsonSetter(contentNulls = Nulls.FAIL) List<Map<String, String>> values,
            double confidence,
            String sourceSpan,
            @JsonSetter(contentNulls = Nulls.FAIL) List<String> rowIds,
            @JsonSetter(contentNulls = Nulls.FAIL) List<String> sources,
            @JsonSetter(contentNulls = Nulls.FAIL) List<Map<String, String>> storedValues)
            implements Addressed {

        static Rows of(RowBatch batch, Ticket ticket) {
            List<Map<String, String>> cells = Lists.transform(batch.rows(), Row::cells);
            boolean isNew = batch.action() == RowBatch.Action.PUT;
            return new Rows(
                    Metadata.of(batch.table(), ticket),
                    batch.table().schema(),
                    isNew ? cells : List.of(),
                    1,
                    "",
                    batch.ids(),
                    Lists.transform(batch.rows(), Row::source),
                    isNew ? List.of() : cells);
        }

        RowBatch batch(Address address, MessageHeader header) {
            List<Map<String, String>> cells = header.action() == RowBatch.Action.PUT ? values : storedValues;
            if (cells.size() != rowIds.size() || sources.size() != rowIds.size()) {
                throw unreadable("it has not one id and one source for each row");
            }
            List<Row> rows = IntStream.range(0, rowIds.size())
                    .mapToObj(i -> new Row(rowIds.get(i), cells.get(i), sources.get(i)))
                    .toList();
            return new RowBatch(
                    table(address, header),
                    header.number(),
                    header.catalogVersion(),
                    header.version(),
                    header.action(),
                    rows);
        }
    }

    /** An {@code ExtractedObject} from another program, whose cells may be any JSON. */
    record ForeignRows(
            Metadata metadata,
            String schemaName,

            @JsonFormat(with = JsonFormat.Feature.ACCEPT_SINGLE_VALUE_AS_ARRAY)
            List<Map<String, Object>> values)
            implements Addressed {

        List<Map<String, Object>> rows() {
            if (values.stream().anyMatch(Objects::isNull)) {
                throw unreadable("one of its rows is null");
            }
            return values;
        }
    }

    /** The specification's {@code RowEmbeddings}. */
    record Vectors(
            Metadata metadata,
            String schemaName,
            @JsonSetter(contentNulls = Nulls.FAIL) List<Embedding> embeddings) implements Addressed {}

    record Embedding(
            String indexName,
            @JsonSetter(contentNulls = Nulls.FAIL) List<String> indexValue,
            String text,
            @JsonSetter(contentNulls = Nulls.FAIL) float[] vector,
            @JsonSetter(contentNulls = Nulls.FAIL) List<float[]> vectors) {
        static Embedding of(VectorIndex.Entry entry) {
            IndexValue value = entry.value();
            return new Embedding(value.index(), value.parts(), value.text(), entry.vector(), List.of(entry.vector()));
        }

        VectorIndex.Entry entry() {
            if (vector.length == 0 && vectors.isEmpty()) {
                throw unreadable("one of its embeddings has no vector");
            }
            return new VectorIndex.Entry(
                    new IndexValue(indexName, indexValue), vector.length > 0 ? vector : vectors.getFirst());
        }
    }

    static byte[] write(Object body) {
        try {
            return MAPPER.writeValueAsBytes(body);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A key that is absent or null reads as empty. */
    static <T> T read(byte[] json, Class<T> type) {
        T body;
        try {
            body = MAPPER.readValue(json, type);
        } catch (IOException | NumberFormatException e) {
            throw unreadable(fault(e));
        }
        if (body == null || (body instanceof Addressed addressed && addressed.metadata() == null)) {
            throw unreadable("it is null, or has no metadata");
        }
        return body;
    }

    /** Jackson's own messages speak of Java's classes. */
    private static String fault(Exception failure) {
        Throwable cause = Throwables.getRootCause(failure);
        if (cause instanceof StreamConstraintsException || cause instanceof NumberFormatException) {
            return "it nests too deep, or one of its numbers or texts is too long";
        }
        if (cause instanceof JsonParseException || !(failure instanceof JsonMappingException mismatch)) {
            return "it is not JSON";
        }
        String path = mismatch.getPath().stream()
                .map(step -> step.getFieldName() == null ? "[" + step.getIndex() + "]" : "." + step.getFieldName())
                .collect(joining());
        return path.isEmpty() ? "it must be JSON in braces" : Json.write(path.substring(1)) + " can't hold that value";
    }

    private static void nullIsEmpty(MutableConfigOverride type) {
        type.setSetterInfo(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY));
    }

    static ChestnutException unreadable(String reason) {
        return new ChestnutException(ErrorCode.INVALID_DATA, "The message can't be read: " + reason + ".");
    }
}
