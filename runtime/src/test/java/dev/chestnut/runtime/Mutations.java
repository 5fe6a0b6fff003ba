package dev.chestnut.runtime;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.chestnut.core.schema.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Awkward texts, and JSON spoiled as a faulty client would spoil it, from a seed. */
public final class Mutations {
    private static final List<String> PIECES = List.of(
            "Elm", "court", "7", "007", "1e3", "null", "\"", "'", "\\", "/", "..", "{", "]", ",", ":", "%s", "%2F", " ",
            "\n", "\0", "Höhe", "İı", "色", "🌰");

    /** Each is JSON, or what Python writes for it. */
    private static final List<String> STRAYS = List.of(
            "null",
            "true",
            "0",
            "-1",
            "2.5",
            "2147483648",
            "1e400",
            "1e999999999",
            "NaN",
            "\"\"",
            "\" \"",
            "\"x\"",
            "\"\\u0000\"",
            "\"\\ud800\"",
            "\"" + "long".repeat(80) + "\"",
            "[]",
            "[null]",
            "[[]]",
            "[0, 0]",
            "[\"x\"]",
            "[{}]",
            "{}",
            "{\"\": null}",
            "{\"x\": [1e999999999]}",
            "[".repeat(120) + "]".repeat(120));

    private static final String PUNCTUATION = "{}[]\",:\\0x ";

    private final Random random;

    public Mutations(long seed) {
        // Neighbouring seeds would begin alike.
        this.random = new Random(new Random(seed).nextLong());
    }

    /** {@code -Dchestnut.seeds=N} asks for more. */
    public static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("chestnut.seeds", 1));
    }

    public Random random() {
        return random;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** It begins and ends with a letter, so nothing may trim it. */
    public String text() {
        return "a"
                + String.join(
                        "",
                        Stream.generate(() -> pick(PIECES))
                                .limit(random.nextInt(6))
                                .toList())
                + "z";
    }

    /** The JSON with one fault: a value gone or of another kind, or now and then a character wrong or the end lost. */
    public String spoil(String json) {
        int cut = json.offsetByCodePoints(0, random.nextInt(json.codePointCount(0, json.length())));
        return switch (random.nextInt(12)) {
            case 0 -> json.substring(0, cut);
            case 1 ->
                json.substring(0, cut)
                        + PUNCTUATION.charAt(random.nextInt(PUNCTUATION.length()))
                        + json.substring(json.offsetByCodePoints(cut, 1));
            default -> spoilValue(json);
        };
    }

    private String spoilValue(String json) {
        ArrayNode holder = Json.MAPPER.createArrayNode();
        try {
            holder.add(Json.MAPPER.readTree(json));
        } catch (JsonProcessingException e) {
            throw new AssertionError("Not JSON: " + json, e);
        }
        List<Consumer<RawValue>> places = new ArrayList<>();
        collectPlaces(holder, places);
        pick(places).accept(random.nextInt(8) == 0 ? null : new RawValue(pick(STRAYS)));
        return holder.isEmpty() ? "" : Json.write(holder.get(0));
    }

    /** Each place takes a new value or, given null, goes. Only a list's first two count, lest vectors crowd out the rest. */
    private static void collectPlaces(JsonNode node, List<Consumer<RawValue>> places) {
        if (node instanceof ObjectNode object) {
            object.forEachEntry((key, child) -> {
                places.add(raw -> {
                    if (raw == null) {
                        object.remove(key);
                    } else {
                        object.putRawValue(key, raw);
                    }
                });
                collectPlaces(child, places);
            });
        } else if (node instanceof ArrayNode list) {
            IntStream.range(0, Math.min(2, list.size())).forEach(index -> {
                places.add(raw -> {
                    if (raw == null) {
                        list.remove(index);
                    } else {
                        list.set(index, list.rawValueNode(raw));
                    }
                });
                collectPlaces(list.get(index), places);
            });
        }
    }
}
