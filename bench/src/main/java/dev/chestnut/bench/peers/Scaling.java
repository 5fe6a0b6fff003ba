package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The parts that compare Chestnut with itself on a tenth of the rows. */
final class Scaling {
    private static final int HEAP_MEBIBYTES = 512;

    private Scaling() {}

    private record Trial(String rows, Figure load, Figure search) {}

    /** Without vectors, in one small heap. */
    static List<Comparison> compare(Setup setup, Shops all, Shops tenth) throws IOException, SQLException {
        Trial small = trial(setup, tenth);
        Trial large = trial(setup, all);
        String size = large.rows() + " in a heap of " + HEAP_MEBIBYTES + " MiB";
        return List.of(
                new Comparison("load " + size, large.load()).beside(small.rows(), small.load(), Target.atMost(12)),
                new Comparison("search " + size + ", p50", large.search())
                        .beside(small.rows(), small.search(), Target.atMost(2)));
    }

    /** @param tenth as it was first loaded */
    static List<Comparison> withVectors(Setup setup, Shops all, Tables tenth) throws IOException, SQLException {
        ChestnutFolder small = tenth.chestnut().program();
        ChestnutFolder large = setup.newChestnut("");
        String size = Figure.count(all.rows()) + " rows with vectors";
        String beside = Figure.count(tenth.shops().rows()) + " rows";
        return List.of(
                new Comparison("load " + size, large.load(all, Vectors.WITH).time())
                        .beside(beside, tenth.chestnut().load().time(), Target.NONE),
                new Comparison(
                                "search " + size + ", p50",
                                Served.search(setup, large, all, Vectors.WITH).figure())
                        .beside(
                                beside,
                                Served.search(setup, small, tenth.shops(), Vectors.WITH)
                                        .figure(),
                                Target.atMost(2)),
                new Comparison(
                                "their " + Neighbours.WANTED + " nearest by vector, p50",
                                Neighbours.measure(large.data(), all))
                        .beside(beside, Neighbours.measure(small.data(), tenth.shops()), Target.NONE));
    }

    private static Trial trial(Setup setup, Shops shops) throws IOException, SQLException {
        ChestnutFolder folder = setup.newChestnut("-Xmx" + HEAP_MEBIBYTES + "m");
        return new Trial(
                Figure.count(shops.rows()) + " rows",
                folder.load(shops, Vectors.WITHOUT).time(),
                Served.search(setup, folder, shops, Vectors.WITHOUT).figure());
    }
}
