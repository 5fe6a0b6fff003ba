package dev.chestnut.bench.peers;

import com.google.common.math.Quantiles;
import dev.chestnut.bench.peers.Shops.Query;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** The part that times type-ahead. */
final class Suggesting {
    private static final int SHOWN = 5;
    private static final int FEWEST_LETTERS = 3;

    private Suggesting() {}

    @FunctionalInterface
    private interface Suggester {
        List<String> first(String typed, int limit) throws IOException;
    }

    private record Trial(Figure figure, double hits) {}

    static Comparison compare(Setup setup, Tables tables) throws IOException {
        List<Query> typed = typed(tables.shops(), 10 * setup.queries());
        Trial chestnut;
        try (ChestnutServer server = tables.chestnut().program().serve(tables.vectors())) {
            long start = System.nanoTime();
            server.suggest(typed.getLast().text(), SHOWN);
            String first = "the first " + Figure.number((System.nanoTime() - start) / 1e9) + " s";
            Trial trial = time(setup, server::suggest, typed);
            server.touch();
            start = System.nanoTime();
            server.suggest(typed.getLast().text(), SHOWN);
            String written = "after a write " + Figure.number((System.nanoTime() - start) / 1e6) + " ms";
            chestnut = new Trial(trial.figure().with(first).with(written), trial.hits());
        }
        Trial peer = time(setup, tables.meilisearch().program()::first, typed);
        return new Comparison(
                        "`suggest` among " + Figure.count(tables.shops().rows()) + " names, p50", chestnut.figure())
                .beside(
                        "Meilisearch",
                        peer.figure(),
                        new Target("≤ 2, hit@5 no lower", ratio -> ratio <= 2 && chestnut.hits() >= peer.hits()));
    }

    /** Names cut off somewhere from their third letter on. Every other one first loses a letter, perhaps after the cut. */
    private static List<Query> typed(Shops shops, int count) {
        Random random = new Random(4);
        List<Query> typed = new ArrayList<>();
        for (Query query : shops.queries(count)) {
            String whole = typed.size() % 2 == 0 ? query.answer() : query.text();
            typed.add(new Query(
                    whole.substring(0, random.nextInt(FEWEST_LETTERS, whole.length() + 1)), query.answer()));
        }
        return typed;
    }

    private static Trial time(Setup setup, Suggester suggester, List<Query> typed) throws IOException {
        List<Query> rest = typed.subList(setup.queries(), typed.size());
        long warmUpStart = System.nanoTime();
        for (int i = 0; System.nanoTime() - warmUpStart < setup.warmUp().toNanos(); i++) {
            suggester.first(rest.get(i % rest.size()).text(), SHOWN);
        }
        double[] millis = new double[setup.queries()];
        double hits = 0;
        for (int i = 0; i < millis.length; i++) {
            long start = System.nanoTime();
            List<String> shown = suggester.first(typed.get(i).text(), SHOWN);
            millis[i] = (System.nanoTime() - start) / 1e6;
            hits += shown.contains(typed.get(i).answer()) ? 1 : 0;
        }
        return new Trial(
                Figure.millis(Quantiles.median().compute(millis))
                        .with("p99 "
                                + Figure.number(
                                        Quantiles.percentiles().index(99).compute(millis)) + " ms")
                        .with("hit@5 " + Figure.number(100 * hits / millis.length) + "%"),
                hits);
    }
}
