package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** The part that compares Chestnut with itself on a tenth of the rows, in one small heap. */
final class Scaling {
    private static final int HEAP_MEBIBYTES = 512;

    private Scaling() {}

    private record Trial(String rows, Figure load, Figure search) {}

    static List<Comparison> compare(Setup setup, Shops all, Shops tenth) throws IOException, SQLException {
        Trial small = trial(setup, tenth);
        Trial large = trial(setup, all);
        String size = large.rows() + " in a heap of " + HEAP_MEBIBYTES + " MiB";
        return List.of(
                new Comparison("load " + size, large.load()).beside(small.rows(), small.load(), Target.atMost(12)),
                new Comparison("search " + size + ", p50", large.search())
                        .beside(small.rows(), small.search(), Target.atMost(2)));
    }

    private static Trial trial(Setup setup, Shops shops) throws IOException, SQLException {
        ChestnutFolder folder = setup.newChestnut("-Xmx" + HEAP_MEBIBYTES + "m");
        return new Trial(
                Figure.count(shops.rows()) + " rows",
                folder.load(shops, Vectors.WITHOUT).time(),
                Served.search(setup, folder, shops, Vectors.WITHOUT).figure());
    }
}
