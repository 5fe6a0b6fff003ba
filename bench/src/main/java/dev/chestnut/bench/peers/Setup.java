package dev.chestnut.bench.peers;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;

/**
 * What is the same for every part of a run.
 *
 * @param chestnut the program
 * @param queries how many searches are timed
 * @param warmUp for each server, before it is timed
 */
record Setup(Workplace workplace, Path chestnut, int queries, Duration warmUp) {
    /** As many as a quick server gets through while it warms up. */
    private static final int WARM_UP_QUERIES = 20_000;

    ChestnutFolder newChestnut(String javaOptions) throws IOException {
        return new ChestnutFolder(workplace, chestnut, javaOptions);
    }

    Searches search(Searches.Searcher searcher, Shops shops) throws IOException, SQLException {
        return Searches.time(
                searcher, shops.queries(queries + Math.min(WARM_UP_QUERIES, shops.rows())), queries, warmUp);
    }
}
