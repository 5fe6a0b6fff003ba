package dev.chestnut.embeddings;

import dev.chestnut.core.spi.Embedder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** A process that opens a model, prints its notices, and then prints the size of a vector. */
final class OpenModel {
    private OpenModel() {}

    public static void main(String[] args) {
        try (Embedder embedder = new Embedders(System.out::println).open(args[0])) {
            System.out.println(embedder.embed(List.of("oak")).getFirst().length);
        }
    }

    /** Standard error is mixed into the output, and the environment holds only the given variables. */
    static Process start(String model, Map<String, String> variables) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                OpenModel.class.getName(),
                model);
        builder.environment().clear();
        builder.environment().putAll(variables);
        return builder.redirectErrorStream(true).start();
    }
}
