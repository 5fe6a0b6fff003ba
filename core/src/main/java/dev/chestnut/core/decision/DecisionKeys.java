package dev.chestnut.core.decision;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import dev.chestnut.api.FieldType;
import dev.chestnut.core.schema.Json;
import dev.chestnut.core.schema.Values;
import dev.chestnut.core.table.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What decisions are filed under. Stored data depends on every function here, so none may change. */
final class DecisionKeys {
    static final String OF_PAIRS = "p";

    private static final String OF_INPUTS = "i";
    private static final int SHARDS = 64;
    private static final int SHARD_LENGTH = 3;
    private static final int DIGEST_LENGTH = 17;
    private static final CharMatcher LEFT_OUT_OF_A_BUCKET = CharMatcher.anyOf("0. ");

    private DecisionKeys() {}

    /** Text without its case and spacing. */
    static String fold(String text) {
        return Values.nfc(CharMatcher.whitespace()
                .trimAndCollapseFrom(text, ' ')
                .toUpperCase(Locale.ROOT)
                .toLowerCase(Locale.ROOT));
    }

    /** What equal inputs share under any types, so that retyping a field loses no decision. Others may share it too. */
    static String bucket(Map<String, String> input) {
        StringBuilder bucket = new StringBuilder();
        new TreeMap<>(input)
                .forEach((field, text) -> bucket.append(field)
                        .append('\1')
                        .append(LEFT_OUT_OF_A_BUCKET.removeFrom(fold(text)))
                        .append('\1'));
        return bucket.toString();
    }

    /** Equal for two inputs that differ only in case, in spacing, or in how a number is written. */
    static Map<String, String> identity(Table table, Map<String, String> input) {
        Map<String, String> identity = new TreeMap<>();
        input.forEach((field, text) -> identity.put(field, fold(text)));
        table.columns().stream()
                .filter(column -> column.type() == FieldType.FLOAT)
                .forEach(column ->
                        identity.computeIfPresent(column.storage(), (field, text) -> NamedRows.identity(column, text)));
        return identity;
    }

    static String shardOfBucket(String bucket) {
        return shard(OF_INPUTS, bucket);
    }

    static String shardOfId(String id) {
        return id.substring(0, Math.min(id.length(), SHARD_LENGTH));
    }

    static String idOfInput(Table table, Map<String, String> input, Map<String, String> row) {
        return shardOfBucket(bucket(input)) + digest(Json.write(List.of(identity(table, input), new TreeMap<>(row))));
    }

    static String idOfPair(Map<String, String> row, Map<String, String> other) {
        String both = Json.write(Stream.of(row, other)
                .map(cells -> Json.write(new TreeMap<>(cells)))
                .sorted()
                .toList());
        return shard(OF_PAIRS, both) + digest(both);
    }

    private static String shard(String kind, String text) {
        int number =
                Math.floorMod(Hashing.murmur3_32_fixed().hashString(text, UTF_8).asInt(), SHARDS);
        return kind + (number < 10 ? "0" : "") + number;
    }

    private static String digest(String text) {
        return Hashing.sha256().hashString(text, UTF_8).toString().substring(0, DIGEST_LENGTH);
    }
}
