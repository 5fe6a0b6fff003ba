package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

/** The parts that time loads. */
final class Loading {
    private Loading() {}

    static Comparison load(Tables tables) throws IOException, SQLException {
        return new Comparison(
                        "load " + Figure.count(tables.shops().rows()) + " rows, `--no-wait`",
                        tables.chestnut().load().time())
                .beside("PostgreSQL", tables.postgres().load().time(), Target.atMost(1.5))
                .beside("Meilisearch", tables.meilisearch().load().time(), Target.under(1));
    }

    /** Both sides start from the file, and end with the rows and all their indexes. */
    static Comparison embed(Setup setup, Tables tables) throws IOException, SQLException {
        int rows = tables.shops().rows();
        Figure chestnut = tables.chestnut().load().rate(rows);

        Path vectors = setup.workplace().newFolder("fastembed").resolve("vectors");
        Child.Finished embedding = Fastembed.embed(setup.workplace(), tables.shops(), vectors);
        Loaded table = tables.postgres().load();
        Loaded graph = tables.postgres().program().loadVectors(vectors);
        double seconds = table.seconds() + embedding.seconds() + graph.seconds();
        Figure peers = Figure.rate(rows, seconds)
                .with(Math.round(100 * embedding.seconds() / seconds) + "% of the time in fastembed")
                .withDisk(table.disk() + graph.disk());

        return new Comparison("load, embed and index " + Figure.count(rows) + " values", chestnut)
                .beside("fastembed and pgvector", peers, Target.atLeast(3));
    }

    static Comparison replace(Tables tables) throws IOException {
        Loaded again = tables.chestnut().program().load(tables.shops().changed(), Vectors.WITH, "--replace");
        return new Comparison("`--replace` " + Figure.count(tables.shops().rows()) + " rows, 1% changed", again.time())
                .beside(
                        "its first load, with vectors",
                        Figure.seconds(tables.chestnut().load().seconds()),
                        Target.atMost(0.1));
    }
}
