package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The load generator. One thread of it takes a small part of a core. */
final class Wrk {
    private static final int CONNECTIONS = 16;

    private Wrk() {}

    /**
     * Requests a second, after a long warm-up, since the JVM compiles slowly while the cores are full.
     *
     * @param post nothing for GET. Otherwise a JSON body with {@code %d} for a random key, and the highest key
     */
    static Figure rate(Setup setup, URI url, String... post) throws IOException {
        run(setup.workplace(), url, setup.warmUp().multipliedBy(4), post);
        JsonNode result = run(setup.workplace(), url, setup.warmUp().dividedBy(2), post);
        if (result.path("errors").asLong(-1) != 0) {
            throw new IOException("Some requests to " + url + " failed: " + result);
        }
        return Figure.rate(
                        result.path("requests").asLong(), result.path("micros").asLong() / 1e6)
                .with("p99 " + Figure.number(result.path("p99_micros").asLong() / 1e3) + " ms");
    }

    private static JsonNode run(Workplace workplace, URI url, Duration time, String... post) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "wrk",
                "--threads=1",
                "--connections=" + CONNECTIONS,
                "--timeout=30s",
                "--duration=" + Math.max(1, time.toSeconds()) + "s",
                "--script=" + workplace.script("requests.lua"),
                url.toString(),
                "--"));
        command.addAll(List.of(post));
        String output = workplace.start(command, Map.of()).finish().output();
        return Http.JSON.readTree(output.lines().toList().getLast());
    }
}
