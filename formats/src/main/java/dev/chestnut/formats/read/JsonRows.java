package dev.chestnut.formats.read;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.chestnut.api.Option;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows from JSON values. Nested values get a column each, and lists stay JSON text. */
abstract class JsonRows implements FileRows {
    final Content content;
    private final TreeColumns columns;

    private JsonRows(Content content) {
        this.content = content;
        this.columns = new TreeColumns(content);
    }

    /** Reads the value at which the parser stands. */
    final RawRow read(JsonParser parser, long line) throws IOException {
        TreeColumns.Branch root = columns.startRow(line);
        if (parser.currentToken() == JsonToken.START_ARRAY) {
            return badRow(line, listText(parser), "it is a list, where a row needs keys");
        }
        boolean bare = parser.currentToken() != JsonToken.START_OBJECT;
        readValue(parser, bare ? columns.child(root, "value", "value") : root);
        return columns.finishRow();
    }

    static RawRow badRow(long line, String text, String fault) {
        return new RawRow(line, new String[] {text}, null, fault);
    }

    private void readValue(JsonParser parser, TreeColumns.Branch branch) throws IOException {
        switch (parser.currentToken()) {
            case START_OBJECT -> {
                for (String key; (key = parser.nextFieldName()) != null; ) {
                    parser.nextToken();
                    readValue(parser, columns.child(branch, key, key));
                }
            }
            case START_ARRAY -> columns.put(branch, listText(parser), CellKind.STRING);
            case VALUE_STRING -> columns.put(branch, parser.getText(), CellKind.STRING);
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> columns.put(branch, parser.getText(), CellKind.NUMBER);
            case VALUE_NULL -> columns.put(branch, null, CellKind.TEXT);
            default -> columns.put(branch, parser.getText(), CellKind.TEXT);
        }
    }

    private static String listText(JsonParser parser) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator copy = JsonSource.JSON.createGenerator(text)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (token.isNumeric()) {
                    copy.writeNumber(parser.getText());
                } else {
                    copy.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    @Override
    public List<String> headings() {
        return columns.headings();
    }

    @Override
    public boolean isFiller(int column) {
        return columns.isGroup(column);
    }

    /** Parses each line on its own, so that a broken line is one bad row and not the end of the file. */
    static final class Lines extends JsonRows {
        private final BufferedReader text;
        private long line;

        Lines(Content content) throws IOException {
            super(content);
            this.text = new BufferedReader(content.text());
        }

        @Override
        public @Nullable RawRow next() {
            try {
                while (true) {
                    content.startRow();
                    line++;
                    String json = text.readLine();
                    if (json == null) {
                        return null;
                    }
                    RawRow row = parse(json.startsWith("\uFEFF") ? json.substring(1) : json);
                    if (row != null) {
                        return row;
                    }
                }
            } catch (IOException e) {
                throw content.unreadable(e, line);
            }
        }

        private @Nullable RawRow parse(String json) throws IOException {
            int known = headings().size();
            try (JsonParser parser = JsonSource.JSON.createParser(json)) {
                if (parser.nextToken() == null) {
                    return null;
                }
                RawRow row = read(parser, line);
                return parser.nextToken() == null ? row : badRow(line, json, "it holds more than one JSON value");
            } catch (JsonProcessingException malformed) {
                String hint = known == 0 ? " (for JSON that spans lines, use " + Option.FORMAT.with("json") + ")" : "";
                return badRow(line, json, "it " + JsonSource.fault(malformed) + hint);
            }
        }

        @Override
        public List<String> warnings() {
            return List.of();
        }

        @Override
        public void close() {
            content.release(text);
        }
    }

    /** Reads the elements of the array under some keys, in each top-level value; with no keys, those values. */
    static final class Values extends JsonRows {
        private final JsonParser parser;
        private final @Nullable List<String> keys;
        private final List<String> warnings;
        private boolean inRows;

        Values(Content content, @Nullable List<String> keys, List<String> warnings) throws IOException {
            super(content);
            this.parser = JsonSource.JSON.createParser(content.text());
            this.keys = keys;
            this.warnings = warnings;
        }

        @Override
        public @Nullable RawRow next() {
            long line = parser.currentLocation().getLineNr();
            try {
                if (!advance()) {
                    return null;
                }
                line = parser.currentTokenLocation().getLineNr();
                return read(parser, line);
            } catch (IOException e) {
                throw JsonSource.explain(content, e, line);
            }
        }

        private boolean advance() throws IOException {
            for (JsonToken token; (token = parser.nextToken()) != null; ) {
                content.startRow();
                if (keys == null || (inRows && token != JsonToken.END_ARRAY)) {
                    return true;
                }
                inRows = token == JsonToken.START_ARRAY;
                int depth = parser.getParsingContext().getNestingDepth();
                if (token == JsonToken.FIELD_NAME) {
                    if (depth > keys.size() || !keys.get(depth - 1).equals(parser.currentName())) {
                        parser.nextToken();
                        JsonSource.skip(content, parser);
                    }
                } else if (inRows ? depth != keys.size() + 1 : token == JsonToken.START_OBJECT && depth > keys.size()) {
                    throw content.invalid(
                            "line " + parser.currentTokenLocation().getLineNr()
                                    + " starts a value that is unlike the first. Load it from a file of its own.");
                }
            }
            return false;
        }

        @Override
        public List<String> warnings() {
            return warnings;
        }

        @Override
        public void close() {
            content.release(parser);
        }
    }
}
