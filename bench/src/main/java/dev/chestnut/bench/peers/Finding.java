package dev.chestnut.bench.peers;

import static dev.chestnut.bench.peers.PostgresTable.DEFAULT_THRESHOLD;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.math.Quantiles;
import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import dev.chestnut.bench.peers.Shops.Query;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** The parts that time searches and lookups. */
final class Finding {
    /** Chestnut's file has this many rows for each timed query, so that it is more than a JVM's start. */
    static final int MATCHED_PER_QUERY = 20;

    /** Suits queries that are known to be one letter off, and lets pg_trgm skip most of its work. */
    private static final double TIGHT_THRESHOLD = 0.5;

    private static final String TIGHT = "the same, threshold " + TIGHT_THRESHOLD;
    private static final int COLD_ROWS = 1000;
    private static final int COLD_RUNS = 7;
    private static final String LOOKUP = """
            {"query": "query ($id: Int) { shops(where: {id: {eq: $id}}) { id name city zip sales } }", \
            "variables": {"id": %d}}""";

    private Finding() {}

    static Comparison search(Setup setup, Tables tables) throws IOException, SQLException {
        Served chestnut = serve(setup, tables);
        return new Comparison(title(tables) + ", without vectors", chestnut.figure())
                .beside(
                        "pg_trgm",
                        trigrams(setup, tables, DEFAULT_THRESHOLD),
                        Target.atMost(0.2).andAccurate(chestnut.searches().hits()))
                .beside(TIGHT, trigrams(setup, tables, TIGHT_THRESHOLD), Target.NONE)
                .beside(
                        "Meilisearch",
                        setup.search(tables.meilisearch().program()::best, tables.shops())
                                .figure(),
                        Target.NONE);
    }

    static Comparison searchWithVectors(Setup setup, Tables tables) throws IOException, SQLException {
        return new Comparison(
                        title(tables) + ", with vectors", serve(setup, tables).figure())
                .beside("pg_trgm", trigrams(setup, tables, DEFAULT_THRESHOLD), Target.atMost(0.5));
    }

    static Comparison match(Setup setup, Tables tables) throws IOException, SQLException {
        List<Query> queries = tables.shops().queries(setup.queries() * MATCHED_PER_QUERY);
        List<Query> sample = queries.subList(0, setup.queries());
        PostgresTable postgres = tables.postgres().program();
        return new Comparison(
                        "`match` a file, without vectors",
                        tables.chestnut().program().match(queries).figure())
                .beside(
                        "pg_trgm, lateral join",
                        postgres.match(sample, DEFAULT_THRESHOLD).figure(),
                        Target.atLeast(10))
                .beside(TIGHT, postgres.match(sample, TIGHT_THRESHOLD).figure(), Target.NONE);
    }

    static Comparison lookup(Setup setup, Tables tables) throws IOException {
        try (ChestnutServer server = tables.chestnut().program().serve(tables.vectors())) {
            Http http = server.http();
            int rows = tables.shops().rows();
            // GraphQL's errors come with status 200, which wrk would count as success.
            JsonNode reply = http.post(ChestnutServer.GRAPHQL, Http.JSON.readTree(LOOKUP.replace("%d", "" + rows)));
            if (!reply.at("/data/shops/0/name").asText().equals(tables.shops().name(rows))) {
                throw new IOException("Chestnut's lookup is wrong: " + reply);
            }
            List<Figure> rates = Wrk.rates(
                    setup,
                    new Wrk.Route(http.server().resolve(ChestnutServer.GRAPHQL), List.of(LOOKUP, "" + rows)),
                    new Wrk.Route(http.server().resolve("/health"), List.of()));
            return new Comparison("GraphQL lookups by key", rates.getFirst())
                    .beside("`/health` on the same server", rates.getLast(), Target.atLeast(0.5));
        }
    }

    static Comparison cold(Setup setup, Shops all) throws IOException {
        Shops shops = all.first(COLD_ROWS);
        ChestnutFolder folder = setup.newChestnut("");
        folder.load(shops, Vectors.WITH);
        List<Double> chestnut = new ArrayList<>();
        List<Double> bare = new ArrayList<>();
        for (Query query : shops.queries(COLD_RUNS)) {
            chestnut.add(folder.search(query));
            bare.add(BareJvm.secondsToEmbed(setup.workplace(), query.text()));
        }
        return new Comparison(
                        "one `search` command, " + Figure.count(COLD_ROWS) + " rows, with vectors", median(chestnut))
                .beside("a bare JVM's first vector", median(bare), Target.atMost(2));
    }

    private static Served serve(Setup setup, Tables tables) throws IOException, SQLException {
        return Served.search(setup, tables.chestnut().program(), tables.shops(), tables.vectors());
    }

    private static Figure trigrams(Setup setup, Tables tables, double threshold) throws IOException, SQLException {
        return setup.search(tables.postgres().program().searcher(threshold), tables.shops())
                .figure();
    }

    private static String title(Tables tables) {
        return "search " + Figure.count(tables.shops().rows()) + " rows, p50";
    }

    private static Figure median(List<Double> seconds) {
        return Figure.seconds(Quantiles.median().compute(seconds));
    }
}
