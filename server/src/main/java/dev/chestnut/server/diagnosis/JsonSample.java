package dev.chestnut.server.diagnosis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.ErrorCode;
import dev.chestnut.server.diagnosis.Sample.Cell;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the rows that the loader can read in JSON: a list of objects, such a list under one key, or a single object. */
final class JsonSample {
    private static final JsonFactory JSON = new JsonFactory();

    /** A value, as far as the sample has it. */
    private sealed interface Node {}

    private record Scalar(JsonToken kind, String text) implements Node {}

    private record Items(List<Node> items) implements Node {}

    private record Members(Map<String, Node> members, boolean whole) implements Node {}

    private JsonSample() {}

    static Sample read(String text) {
        Node root = parse(text);
        if (root instanceof Items list) {
            return rows(list, Map.of());
        }
        if (!(root instanceof Members object)) {
            throw Sample.endsEarly();
        }
        Map<String, Items> lists = new LinkedHashMap<>();
        object.members().forEach((key, value) -> {
            if (value instanceof Items list && list.items().stream().anyMatch(Members.class::isInstance)) {
                lists.put(key, list);
            }
        });
        if (lists.size() > 1) {
            throw Sample.refusal("it has several lists of rows");
        }
        return lists.entrySet().stream()
                .findFirst()
                .map(list -> rows(list.getValue(), Map.of("root_path", "$." + list.getKey())))
                .orElseGet(() -> rows(new Items(List.of(object)), Map.of()));
    }

    private static Sample rows(Items list, Map<String, Object> options) {
        List<Map<String, Cell>> rows = new ArrayList<>();
        Map<String, Cell> cutRow = Map.of();
        for (Node item : list.items()) {
            if (!(item instanceof Members object)) {
                throw Sample.refusal("its rows are not objects");
            }
            if (!object.whole() && rows.isEmpty()) {
                throw Sample.endsEarly();
            }
            Map<String, Cell> row = new LinkedHashMap<>();
            object.members().forEach((key, value) -> row.put(key, cell(key, value)));
            if (object.whole()) {
                rows.add(row);
            } else {
                cutRow = row;
            }
        }
        return Sample.ofNamedCells(options, rows, cutRow);
    }

    private static Cell cell(String key, Node value) {
        if (!(value instanceof Scalar(JsonToken kind, String text))) {
            throw Sample.refusal(Sample.quote(key) + " holds a list or an object, which would not stay JSON");
        }
        if (kind != JsonToken.VALUE_NUMBER_FLOAT) {
            return new Cell(kind == JsonToken.VALUE_NULL ? "" : text, kind.isBoolean());
        }
        double read = Double.parseDouble(text);
        if (!Double.isFinite(read) || BigDecimal.valueOf(read).compareTo(new BigDecimal(text)) != 0) {
            throw Sample.refusal(Sample.quote(key) + " holds " + Sample.quote(text) + ", which would be rounded");
        }
        String sent = BigDecimal.valueOf(read).toPlainString();
        return new Cell(sent, !sent.equals(text));
    }

    /** A parser that expects more to come tells a cut from a fault, and gives no token that may be incomplete. */
    private static @Nullable Node parse(String text) {
        try (JsonParser parser = JSON.createNonBlockingByteArrayParser()) {
            byte[] bytes = text.getBytes(UTF_8);
            ((ByteArrayFeeder) parser.getNonBlockingInputFeeder()).feedInput(bytes, 0, bytes.length);
            Node root = value(parser, parser.nextToken());
            if (parser.nextToken() != JsonToken.NOT_AVAILABLE) {
                throw Sample.refusal("it holds several documents, as JSON Lines does");
            }
            return root;
        } catch (IOException e) {
            throw new ChestnutException(ErrorCode.INVALID_DATA, "The sample is not the start of valid JSON.", e);
        }
    }

    /** Null at the end of a list, or of the sample. */
    private static @Nullable Node value(JsonParser parser, JsonToken first) throws IOException {
        if (first == JsonToken.START_ARRAY) {
            List<Node> items = new ArrayList<>();
            for (Node item; (item = value(parser, parser.nextToken())) != null; ) {
                items.add(item);
            }
            return new Items(items);
        }
        if (first == JsonToken.START_OBJECT) {
            Map<String, Node> members = new LinkedHashMap<>();
            JsonToken token;
            while ((token = parser.nextToken()) == JsonToken.FIELD_NAME) {
                String key = parser.currentName();
                Node member = value(parser, parser.nextToken());
                members.put(key, member != null ? member : new Scalar(JsonToken.VALUE_NULL, ""));
            }
            return new Members(members, token == JsonToken.END_OBJECT);
        }
        return first.isScalarValue() ? new Scalar(first, parser.getText()) : null;
    }
}
