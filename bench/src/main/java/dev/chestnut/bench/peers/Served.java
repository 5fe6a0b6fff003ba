package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.sql.SQLException;

/** How a newly started Chestnut server did at searches. */
record Served(Searches searches, long peakMemory) {
    static Served search(Setup setup, ChestnutFolder folder, Shops shops, Vectors vectors)
            throws IOException, SQLException {
        try (ChestnutServer server = folder.serve(vectors)) {
            return new Served(setup.search(server::best, shops), server.peakMemory());
        }
    }

    Figure figure() {
        return searches.figure().withMemory(peakMemory);
    }
}
