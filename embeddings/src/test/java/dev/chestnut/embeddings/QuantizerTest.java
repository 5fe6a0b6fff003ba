package dev.chestnut.embeddings;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import dev.chestnut.core.spi.Embedder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuantizerTest {
    private static final List<String> TEXTS = List.of(
            "CHESTNUT ST",
            "medical doctor",
            "KX-4410 cordless phone, black",
            "Москва",
            "東京都",
            "7",
            "",
            "a long description of a thing, ".repeat(30));

    @TempDir
    Path scratch;

    @Test
    void theDefaultModelsVectorsStayCloseToThoseOfItsOriginalWeights() throws Exception {
        Cache cache = new Cache(new Environment(System.getenv()).cacheFolder());
        ModelFolder folder = ModelFolder.read("default", DefaultModel.folder(), cache);
        try (Embedder quantized = DefaultModel.open();
                ModelTokenizer tokenizer = new ModelTokenizer(folder);
                OnnxGraph original = new OnnxGraph(
                        "default",
                        NativeLibraries.load(cache),
                        folder,
                        folder.graph().original())) {
            for (String text : TEXTS) {
                float[] rough = quantized.embed(List.of(text)).getFirst();
                float[] exact = original.run(List.of(tokenizer.tokens(text))).getFirst();

                assertThat(rough).as(text).isNotEqualTo(exact);
                assertThat(IntStream.range(0, exact.length)
                                .mapToDouble(i -> exact[i] * rough[i])
                                .sum())
                        .as(text)
                        // The marks at a text's ends are rounded worst, and an empty one has nothing else.
                        .isGreaterThan(text.isEmpty() ? 0.97 : 0.99);
            }
        }
    }

    /** Tables record it, and would have to be embedded again. */
    @Test
    void theDefaultModelsFingerprintStaysAsItIs() {
        try (Embedder model = DefaultModel.open()) {
            assertThat(model.fingerprint())
                    .isEqualTo("67c3b08f531a206e2a8af5bbdc44402e71c950aebec41560fb84ae0b9c18d715");
        }
    }

    @Test
    void textsShareABatchAndGetTheVectorsThatTheyGetAlone() {
        List<String> texts = List.of("oak street", "zebra !", "1906 ?", "medical doctor");
        try (OnnxEmbedder model = (OnnxEmbedder) DefaultModel.open()) {
            assertThat(model.batches(texts)).hasSize(1);
            List<float[]> together = model.embed(texts);

            for (int i = 0; i < texts.size(); i++) {
                assertThat(together.get(i))
                        .isEqualTo(model.embed(List.of(texts.get(i))).getFirst());
            }
        }
    }

    @Test
    void aQuantizedFileThatWasCutShortIsMadeAgain() throws Exception {
        String folder = DefaultModel.folder().toString();
        Embedders embedders =
                new Embedders(notice -> {}, new Environment(Map.of("XDG_CACHE_HOME", scratch.toString())));
        embedders.open(folder).close();
        Path quantized = MoreFiles.listFiles(scratch.resolve("chestnut/quantized"))
                .getFirst()
                .resolve("model.onnx");
        long size = Files.size(quantized);
        try (FileChannel file = FileChannel.open(quantized, StandardOpenOption.WRITE)) {
            file.truncate(size / 2);
        }

        try (Embedder again = embedders.open(folder)) {
            assertThat(again.embed(TEXTS)).hasSameSizeAs(TEXTS);
        }
        assertThat(quantized).hasSize(size);
    }

    @Test
    void theDefaultModelsFolderGivesTheSameVectorsWithACacheThatCannotBeWritten() throws Exception {
        String folder = DefaultModel.folder().toString();
        Path notAFolder = Files.createFile(scratch.resolve("file"));
        Embedders embedders =
                new Embedders(notice -> {}, new Environment(Map.of("XDG_CACHE_HOME", notAFolder.toString())));

        try (Embedder usual = DefaultModel.open();
                Embedder fromFolder = embedders.open(folder)) {
            assertThat(fromFolder.fingerprint()).isEqualTo(usual.fingerprint());
            assertThat(fromFolder.embed(TEXTS)).containsExactlyElementsOf(usual.embed(TEXTS));
        }
    }
}
