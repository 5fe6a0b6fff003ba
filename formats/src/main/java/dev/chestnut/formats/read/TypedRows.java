package dev.chestnut.formats.read;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JSON Lines whose first line declares the columns, and whose other lines are lists of cells. A database's rows and a
 * data frame are spooled in this form, so that their types reach a load that runs elsewhere.
 *
 * <pre>
 * {"@columns": [{"name": "id", "type": "integer"}, {"name": "zip", "type": "string"}], "@key": ["id"]}
 * [1, "00417"]
 * </pre>
 */
public final class TypedRows implements RowSource {
    private static final Pattern START = Pattern.compile("\\{\\s*+\"@columns\"\\s*+:");

    /** How databases spell a flag. */
    private static final Map<String, String> FLAGS = Map.of("1", "true", "t", "true", "0", "false", "f", "false");

    private final Content content;
    private final DeclaredSchema schema;

    TypedRows(Content content) {
        this.content = content;
        try (JsonParser parser = JsonSource.JSON.createParser(content.text())) {
            JsonNode header = Json.MAPPER
                    .reader()
                    .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .readTree(parser);
            content.checkColumns(header.path("@columns").size(), 1);
            this.schema = new DeclaredSchema(
                    header.path("@columns").valueStream().map(this::column).toList(),
                    header.path("@key")
                            .valueStream()
                            .map(name -> Values.nfc(name.asText()))
                            .toList());
        } catch (IOException e) {
            throw JsonSource.explain(content, e, 1);
        }
    }

    static boolean startsLikeThem(String text) {
        return START.matcher(text).lookingAt();
    }

    private DeclaredSchema.Column column(JsonNode entry) {
        String heading = Values.nfc(entry.path("name").asText());
        content.checkHeading(heading, 1);
        String type = entry.path("type").asText();
        return new DeclaredSchema.Column(
                heading,
                entry.hasNonNull("type")
                        ? FieldType.byId(type)
                                .orElseThrow(() -> content.invalid("it declares " + ReadMessages.quote(heading) + " as "
                                        + ReadMessages.quote(type) + ", which is no type."))
                        : null);
    }

    @Override
    public Optional<DeclaredSchema> declared() {
        return Optional.of(schema);
    }

    @Override
    public FileRows open() throws IOException {
        return new Rows(JsonSource.JSON.createParser(content.text()));
    }

    private final class Rows implements FileRows {
        private final JsonParser parser;
        private final List<String> headings = schema.headings();
        private final CellKind[] kinds = schema.kinds();

        /** Rows are counted from 1, as their database or frame would count them. */
        private long number;

        Rows(JsonParser parser) {
            this.parser = parser;
        }

        @Override
        public @Nullable RawRow next() {
            try {
                if (number++ == 0) {
                    parser.nextToken();
                    parser.skipChildren();
                }
                content.startRow();
                return parser.nextToken() == null ? null : read();
            } catch (IOException e) {
                throw JsonSource.explain(content, e, number);
            }
        }

        private RawRow read() throws IOException {
            @Nullable String[] cells = new String[kinds.length];
            CellKind[] own = kinds.clone();
            boolean sound = parser.isExpectedStartArrayToken();
            for (int column = 0; sound && column < cells.length; column++) {
                JsonToken token = parser.nextToken();
                sound = token.isScalarValue();
                cells[column] = token == JsonToken.VALUE_NULL ? null : parser.getText();
                FieldType type = schema.columns().get(column).type();
                if (type == FieldType.BOOLEAN && cells[column] != null) {
                    cells[column] = FLAGS.getOrDefault(cells[column], cells[column]);
                } else if (token.isNumeric() && type != FieldType.STRING) {
                    own[column] = CellKind.NUMBER;
                }
            }
            if (!sound || parser.nextToken() != JsonToken.END_ARRAY) {
                throw content.invalid("line " + parser.currentLocation().getLineNr() + " is not a list of "
                        + ReadMessages.count(cells.length, "plain value") + ", one for each declared column.");
            }
            return new RawRow(number, cells, own, null);
        }

        @Override
        public List<String> headings() {
            return headings;
        }

        @Override
        public List<String> warnings() {
            return List.of();
        }

        @Override
        public void close() {
            content.release(parser);
        }
    }
}
