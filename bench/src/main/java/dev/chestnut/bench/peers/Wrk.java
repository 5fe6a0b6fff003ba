package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The load generator. One thread of it takes a small part of a core. */
final class Wrk {
    private static final int CONNECTIONS = 16;
    private static final int TURNS = 5;

    private Wrk() {}

    /** @param post nothing for GET. Otherwise a JSON body with {@code %d} for a random key, and the highest key */
    record Route(URI url, List<String> post) {}

    /** Requests a second for each route. They take turns, so that a slow spell of the machine falls on all alike. */
    static List<Figure> rates(Setup setup, Route... routes) throws IOException {
        Map<Route, List<JsonNode>> results = new LinkedHashMap<>();
        for (Route route : routes) {
            // The JVM compiles slowly while the cores are full.
            run(setup.workplace(), route, setup.warmUp().multipliedBy(4));
            results.put(route, new ArrayList<>());
        }
        for (int turn = 0; turn < TURNS; turn++) {
            for (Map.Entry<Route, List<JsonNode>> each : results.entrySet()) {
                each.getValue()
                        .add(run(
                                setup.workplace(), each.getKey(), setup.warmUp().dividedBy(TURNS)));
            }
        }
        return results.values().stream().map(Wrk::rate).toList();
    }

    private static Figure rate(List<JsonNode> turns) {
        double p99 = Quantiles.median()
                .compute(Lists.transform(turns, turn -> turn.path("p99_micros").asLong()));
        return Figure.rate(sum(turns, "requests"), sum(turns, "micros") / 1e6)
                .with("p99 " + Figure.number(p99 / 1e3) + " ms");
    }

    private static long sum(List<JsonNode> turns, String field) {
        return turns.stream().mapToLong(turn -> turn.path(field).asLong()).sum();
    }

    private static JsonNode run(Workplace workplace, Route route, Duration time) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "wrk",
                "--threads=1",
                "--connections=" + CONNECTIONS,
                "--timeout=30s",
                "--duration=" + Math.max(1, time.toSeconds()) + "s",
                "--script=" + workplace.script("requests.lua"),
                route.url().toString(),
                "--"));
        command.addAll(route.post());
        String output = workplace.start(command, Map.of()).finish().output();
        JsonNode result = Http.JSON.readTree(output.lines().toList().getLast());
        if (result.path("errors").asLong(-1) != 0) {
            throw new IOException("Some requests to " + route.url() + " failed: " + result);
        }
        return result;
    }
}
