package dev.chestnut.bench.peers;

import com.google.common.base.Splitter;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.embeddings.Embedders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A JVM that opens the model, embeds one text, and does nothing else. */
final class BareJvm {
    private static final Pattern NEEDED = Pattern.compile(
            "/(bench|api|core|embeddings)/target/|/(onnxruntime|tokenizers|guava|failureaccess|jackson-\\w+)-[^/]*$");

    private BareJvm() {}

    public static void main(String[] texts) {
        try (Embedder model = new Embedders(notice -> {}).open(Embedders.DEFAULT_MODEL)) {
            System.out.println(model.embed(List.of(texts)).getFirst()[0]);
        }
    }

    static double secondsToEmbed(Workplace workplace, String text) throws IOException {
        // The JVM opens jars in turn until it finds a class, so those that are needed come first.
        String classpath = Splitter.on(File.pathSeparator)
                .splitToStream(System.getProperty("java.class.path"))
                .sorted(Comparator.comparing(NEEDED.asPredicate().negate()::test))
                .collect(Collectors.joining(File.pathSeparator));
        return workplace
                .run(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "--enable-native-access=ALL-UNNAMED",
                        "--class-path=" + classpath,
                        BareJvm.class.getName(),
                        text)
                .seconds();
    }
}
