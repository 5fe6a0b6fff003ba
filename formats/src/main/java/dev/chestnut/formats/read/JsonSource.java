package dev.chestnut.formats.read;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.chestnut.api.ChestnutException;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Option;
import dev.chestnut.core.schema.Suggestions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON or JSON Lines file. Its rows are an array, an array under some keys, or the top-level values. */
final class JsonSource implements RowSource {
    static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(FileLimits.NESTING)
                    .build())
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .build();

    private static final int MOST_ARRAYS = 1000;

    /** The path of the top-level values themselves. */
    private static final String TOP = ".";

    private final Content content;
    private final List<String> warnings = new ArrayList<>();

    /** The keys that lead to the array of rows, or null if the top-level values are the rows. */
    private @Nullable List<String> keys;

    private boolean oneRowPerLine;
    private long topKeys;
    private long topObjects;

    /** An array that was found under some keys. */
    private record Found(List<String> keys, boolean ofRows, boolean empty) {
        String path() {
            return String.join(".", keys);
        }
    }

    JsonSource(Content content, FileFormat format, @Nullable String path) {
        this.content = content;
        if (TOP.equals(path) && !startsWithArray()) {
            return;
        }
        if (format == FileFormat.JSONL && path == null && !startsWithArray()) {
            oneRowPerLine = true;
            return;
        }
        long line = 1;
        try (JsonParser parser = JSON.createParser(content.text())) {
            try {
                locate(parser, path);
            } finally {
                line = parser.currentLocation().getLineNr();
            }
        } catch (IOException e) {
            throw explain(content, e, line);
        }
    }

    private boolean startsWithArray() {
        return content.sample(1024).stripLeading().startsWith("[");
    }

    private void locate(JsonParser parser, @Nullable String path) throws IOException {
        JsonToken first = parser.nextToken();
        List<Found> arrays = new ArrayList<>();
        if (first == JsonToken.START_ARRAY && (path == null || path.equals(TOP))) {
            keys = List.of();
            return;
        }
        if (first == JsonToken.START_OBJECT) {
            int firstLine = parser.currentTokenLocation().getLineNr();
            findArrays(parser, new ArrayList<>(), arrays);
            boolean onOneLine = parser.currentTokenLocation().getLineNr() == firstLine;
            if (path == null && parser.nextToken() != null) {
                oneRowPerLine = onOneLine && parser.currentTokenLocation().getLineNr() > firstLine;
                return;
            }
        }
        keys = path == null ? guess(arrays) : select(arrays, path);
    }

    private void findArrays(JsonParser parser, List<String> above, List<Found> arrays) throws IOException {
        for (String key; (key = parser.nextFieldName()) != null; ) {
            content.startRow();
            above.add(key);
            JsonToken value = parser.nextToken();
            if (above.size() == 1) {
                topKeys++;
                topObjects += value == JsonToken.START_OBJECT ? 1 : 0;
            }
            if (value == JsonToken.START_OBJECT) {
                findArrays(parser, above, arrays);
            } else if (value == JsonToken.START_ARRAY) {
                JsonToken element = parser.nextToken();
                if (arrays.size() < MOST_ARRAYS) {
                    arrays.add(new Found(
                            List.copyOf(above), element == JsonToken.START_OBJECT, element == JsonToken.END_ARRAY));
                }
                for (; element != JsonToken.END_ARRAY; element = parser.nextToken()) {
                    skip(content, parser);
                }
            }
            above.removeLast();
        }
    }

    /** Passes over the current value, which is no row and so may be of any size. */
    static void skip(Content content, JsonParser parser) throws IOException {
        int depth = 0;
        for (JsonToken token = parser.currentToken(); token != null; token = parser.nextToken()) {
            content.startRow();
            depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
            if (depth == 0) {
                return;
            }
        }
    }

    private @Nullable List<String> guess(List<Found> arrays) {
        List<Found> likely = arrays.stream().filter(Found::ofRows).toList();
        if (likely.size() > 1) {
            throw content.invalid("it has several lists of rows. Choose one with " + Option.PATH + ": "
                    + ReadMessages.quoteSome(likely.stream().map(Found::path).toList()) + ".");
        }
        if (likely.isEmpty() && (arrays.isEmpty() || !arrays.stream().allMatch(Found::empty))) {
            if (topKeys > 1 && topObjects == topKeys) {
                throw content.invalid(
                        "it is one object of objects, which may be rows or columns. Save it as a list of rows (in pandas, orient=\"records\"), or read it as one row with "
                                + Option.PATH.with(".") + ".");
            }
            if (!arrays.isEmpty()) {
                warnings.add("it is read as one row. If the rows are one of its lists, choose it with " + Option.PATH
                        + ": "
                        + ReadMessages.quoteSome(
                                arrays.stream().map(Found::path).toList()) + ".");
            }
            return null;
        }
        Found rows = (likely.isEmpty() ? arrays : likely).getFirst();
        warnings.add("the rows are taken from " + ReadMessages.quote(rows.path()) + ", and the rest is left out. "
                + Option.PATH + " names another list, or with \".\" the whole object.");
        return rows.keys();
    }

    private List<String> select(List<Found> arrays, String path) {
        String dotted = path.replaceFirst("^\\$?[./]", "").replaceFirst("\\[\\*?]$", "");
        return arrays.stream()
                .filter(array -> array.path().equals(path)
                        || array.path().equals(dotted)
                        || String.join("/", array.keys()).equals(dotted))
                .findFirst()
                .orElseThrow(() -> content.invalid("it has no list under " + Option.PATH.with(path) + ". "
                        + Suggestions.offer(
                                path, arrays.stream().map(Found::path).toList())))
                .keys();
    }

    @Override
    public FileRows open() throws IOException {
        return oneRowPerLine ? new JsonRows.Lines(content) : new JsonRows.Values(content, keys, warnings);
    }

    static ChestnutException explain(Content content, IOException failure, long line) {
        if (failure instanceof StreamConstraintsException) {
            return content.overLimit("line " + line + " " + fault((JsonProcessingException) failure) + ".");
        }
        if (failure instanceof JsonProcessingException malformed) {
            JsonLocation at = malformed.getLocation();
            return content.invalid("line " + (at == null ? line : at.getLineNr()) + " " + fault(malformed) + ".");
        }
        return content.unreadable(failure, line);
    }

    /** Jackson's reason, without its advice to programmers. */
    static String fault(JsonProcessingException failure) {
        String reason = ReadMessages.firstLine(failure.getOriginalMessage());
        if (failure instanceof StreamConstraintsException) {
            return reason.contains("nesting")
                    ? "is nested deeper than the limit of " + FileLimits.NESTING + " levels"
                    : "has a key, number or text that is too long";
        }
        return "is not valid JSON: "
                + reason.replaceFirst(
                        "(?: \\((?:start marker|for \\w+ starting)|: enable |: (?:was expecting \\(|expected a valid value)).*",
                        "");
    }
}
