package dev.chestnut.bench.link;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.core.rank.Scores;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * How right one run was.
 *
 * @param likely the pairs that score 0.5 or more
 * @param matched those whose verdict is {@code matched}
 */
public record LinkResults(Accuracy likely, Accuracy matched) {

    /** From the JSON Lines that {@code match} wrote. */
    public static LinkResults read(Path output, Map<String, String> truth) throws IOException {
        Map<String, String> likely = new HashMap<>();
        Map<String, String> matched = new HashMap<>();
        for (String line : Files.readAllLines(output)) {
            JsonNode result = Json.MAPPER.readTree(line);
            String input = result.at("/input/id").asText();
            String stored = result.at("/matches/0/rows/0/id").asText();
            if (result.at("/matches/0/score").asDouble() >= Scores.LIKELY) {
                likely.put(input, stored);
            }
            if (result.path("verdict").asText().equals("matched")) {
                matched.put(input, stored);
            }
        }
        return new LinkResults(Accuracy.ofLinks(likely, truth), Accuracy.ofLinks(matched, truth));
    }
}
