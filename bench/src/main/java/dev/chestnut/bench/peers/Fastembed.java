package dev.chestnut.bench.peers;

import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Python's fastembed, with the model that Chestnut uses. */
final class Fastembed {
    private static final Map<String, String> NO_TELEMETRY =
            Map.of("HF_HUB_DISABLE_TELEMETRY", "1", "ORT_DISABLE_TELEMETRY", "1");

    private Fastembed() {}

    /** Writes the vector of each name, for {@link PostgresTable#loadVectors}. */
    static Child.Finished embed(Workplace workplace, Shops shops, Path vectors) throws IOException {
        // The first run may have to fetch the model.
        run(workplace, shops.first(1), vectors, "0");
        return run(workplace, shops, vectors, "1");
    }

    private static Child.Finished run(Workplace workplace, Shops shops, Path vectors, String offline)
            throws IOException {
        Path table = shops.write(vectors.resolveSibling("table.csv"));
        List<String> command = List.of(
                "python3",
                workplace.script("embed.py").toString(),
                Embedders.DEFAULT_MODEL,
                table.toString(),
                vectors.toString());
        Map<String, String> variables = new HashMap<>(NO_TELEMETRY);
        variables.put("HF_HUB_OFFLINE", offline);
        return workplace.start(command, variables).finish();
    }
}
