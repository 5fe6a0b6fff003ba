package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.chestnut.bench.peers.Child.Finished;
import dev.chestnut.bench.peers.Shops.Query;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A data folder, worked on by the commands that a user would type. */
final class ChestnutFolder {
    private final Workplace workplace;
    private final Path program;
    private final Map<String, String> variables;
    private final Path data;

    enum Vectors {
        /** A load leaves them pending, and nothing else makes or uses them. */
        WITHOUT,
        WITH
    }

    /** @param javaOptions added to those of the user */
    ChestnutFolder(Workplace workplace, Path program, String javaOptions) throws IOException {
        this.workplace = workplace;
        this.program = program;
        this.variables = Map.of("JAVA_OPTS", System.getenv().getOrDefault("JAVA_OPTS", "") + " " + javaOptions);
        this.data = workplace.newFolder("chestnut").resolve("data");
    }

    Path data() {
        return data;
    }

    Loaded load(Shops shops, Vectors vectors, String... options) throws IOException {
        Path file = shops.write(data.resolveSibling(Shops.TABLE + ".csv"));
        List<String> arguments = new ArrayList<>(
                List.of("load", file.toString(), "--key=id", "--index=city", "--index=zip", "--match=name"));
        arguments.addAll(List.of(options));
        if (vectors == Vectors.WITHOUT) {
            arguments.add("--no-wait");
        }
        Finished load = start(arguments).finish();

        JsonNode table =
                Http.JSON.readTree(start(List.of("status")).finish().output()).at("/tables/0");
        boolean embedded =
                table.hasNonNull("model") && table.path("vectors_owed").asLong(-1) == 0;
        if (table.path("rows").asLong() != shops.rows()
                || table.path("spellings_owed").asLong(-1) != 0
                || (vectors == Vectors.WITH && !embedded)) {
            throw new IOException("Chestnut's load is not complete: " + table);
        }
        return new Loaded(load.seconds(), load.peakMemory(), Workplace.sizeOf(data));
    }

    /** The seconds that one {@code search} command takes, with vectors. */
    double search(Query query) throws IOException {
        Finished search = start(List.of("search", query.text())).finish();
        if (ChestnutServer.bestOf(Http.JSON.readTree(search.output())).isEmpty()) {
            throw new IOException("Chestnut found nothing for " + query.text());
        }
        return search.seconds();
    }

    /** Without vectors. */
    Matches match(List<Query> queries) throws IOException {
        Path input = Shops.write(queries, data.resolveSibling("queries.csv"));
        Path output = data.resolveSibling("matched.jsonl");
        Finished match = start(
                        List.of("match", input.toString(), "--on=query=name", "--model=none", "--output=" + output))
                .finish();
        List<String> best = new ArrayList<>();
        for (String line : Files.readAllLines(output)) {
            best.add(Http.JSON.readTree(line).at("/matches/0/rows/0/name").asText());
        }
        return new Matches(queries, best, match.seconds());
    }

    ChestnutServer serve(Vectors vectors) throws IOException {
        return new ChestnutServer(start(
                vectors == Vectors.WITH ? List.of("serve", "--port=0") : List.of("serve", "--port=0", "--model=none")));
    }

    private Child start(List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        command.addAll(arguments);
        command.addAll(List.of("--data=" + data, "--format=json"));
        return workplace.start(command, variables);
    }
}
