package dev.chestnut.bench.peers;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The part that times queries which no index helps, on a server and in two embedded databases. */
final class Scanning {
    private static final int RUNS = 11;
    private static final int COLD_RUNS = 5;
    private static final int PAGES = 50;

    /** @param first where Chestnut's reply has the first cell of the SQL's, by which the answers are compared */
    private record Work(String title, String graphQl, String first, String sql) {}

    private static final List<Work> WORKS = List.of(
            new Work(
                    "filter",
                    "{ shops(where: {sales: {gt: 9990}}, limit: 0) { id name sales } }",
                    "/data/shops/0/id",
                    "select id, name, sales from shops where sales > 9990 order by id"),
            new Work(
                    "top ten",
                    "{ shops(order_by: \"sales\", direction: DESC, limit: 10) { id name sales } }",
                    "/data/shops/0/id",
                    "select id, name, sales from shops order by sales desc, id desc limit 10"),
            new Work(
                    "group-by",
                    "{ shops_aggregate(group_by: [\"city\"], order_by: \"count\", direction: DESC, limit: 0)"
                            + " { key count sum { sales } } }",
                    "/data/shops_aggregate/0/count",
                    "select count(*), city, sum(sales) from shops group by city order by 1 desc"));

    private Scanning() {}

    static List<Comparison> compare(Setup setup, Tables tables) throws IOException {
        Shops shops = tables.shops();
        JsonNode sqlite = peer(setup, shops, "sqlite");
        JsonNode duckDb = peer(setup, shops, "duckdb");
        String size = " of " + Figure.count(shops.rows()) + " rows";
        List<Comparison> results = new ArrayList<>();
        try (ChestnutServer server = tables.chestnut().program().serve(Vectors.WITHOUT)) {
            for (int i = 0; i < WORKS.size(); i++) {
                Work work = WORKS.get(i);
                JsonNode reply = server.query(work.graphQl());
                JsonNode rows = sqlite.get(i).get("rows");
                if (reply.at(work.first()).asLong() != rows.at("/0/0").asLong()
                        || reply.get("data").elements().next().size() != rows.size()) {
                    throw new IOException("Chestnut and SQLite disagree on the " + work.title() + ".");
                }
                Figure peer = Figure.millis(sqlite.get(i).get("millis").asDouble());
                Figure cold = median(COLD_RUNS, () -> {
                    server.touch();
                    return millis(server, work.graphQl());
                });
                results.add(new Comparison(
                                work.title() + size + ", warm", median(5 * RUNS, () -> millis(server, work.graphQl())))
                        .beside("SQLite", peer, Target.atMost(1))
                        .beside(
                                "DuckDB",
                                Figure.millis(duckDb.get(i).get("millis").asDouble()),
                                Target.NONE));
                results.add(new Comparison("the same, after a write", cold).beside("SQLite", peer, Target.atMost(5)));
            }
            results.add(pages(server, size));
        }
        return results;
    }

    private static Comparison pages(ChestnutServer server, String size) throws IOException {
        server.touch();
        List<Double> millis = new ArrayList<>();
        for (String after = ""; millis.size() < PAGES; ) {
            long start = System.nanoTime();
            JsonNode page =
                    server.query("{ shops(order_by: \"sales\", limit: 100%s) { id name sales } }".formatted(after));
            millis.add((System.nanoTime() - start) / 1e6);
            after = ", after: " + page.at("/extensions/fields/shops/next_cursor");
        }
        return new Comparison(
                        "a later page of 100 in an unindexed order" + size,
                        Figure.millis(Quantiles.median().compute(millis))
                                .with("the second " + Figure.number(millis.get(1)) + " ms"))
                .beside("its first page", Figure.millis(millis.getFirst()), Target.NONE);
    }

    private static JsonNode peer(Setup setup, Shops shops, String engine) throws IOException {
        Workplace workplace = setup.workplace();
        Path table = shops.write(workplace.newFolder(engine).resolve("table.csv"));
        List<String> command = new ArrayList<>(
                List.of("python3", workplace.script("scan.py").toString(), engine, table.toString(), "" + RUNS));
        command.addAll(Lists.transform(WORKS, Work::sql));
        return Http.JSON.readTree(workplace.start(command, Map.of()).finish().output());
    }

    @FunctionalInterface
    private interface Timed {
        double millis() throws IOException;
    }

    private static Figure median(int runs, Timed work) throws IOException {
        double[] millis = new double[runs];
        for (int run = 0; run < runs; run++) {
            millis[run] = work.millis();
        }
        return Figure.millis(Quantiles.median().compute(millis));
    }

    private static double millis(ChestnutServer server, String graphQl) throws IOException {
        long start = System.nanoTime();
        server.query(graphQl);
        return (System.nanoTime() - start) / 1e6;
    }
}
