package dev.chestnut.embeddings;

import static dev.chestnut.embeddings.Failing.assertUnavailable;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.chestnut.core.spi.Embedder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelFolderTest {
    @TempDir
    Path folder;

    @BeforeEach
    void writeModel() throws IOException {
        TinyModel.write(folder, TinyModel.graph());
    }

    private static Embedder open(Path path) {
        return new Embedders(notice -> {}).open(path.toString());
    }

    private void open() {
        open(folder).close();
    }

    private void configure(String file, String json) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), json);
    }

    private float[] vectorOf(String text) {
        try (Embedder embedder = open(folder)) {
            return embedder.embed(List.of(text)).getFirst();
        }
    }

    private static String fingerprint(Path path) {
        try (Embedder embedder = open(path)) {
            return embedder.fingerprint();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"pooling_mode_mean_tokens": true, "pooling_mode_cls_token": false} | 3 | 8
            {"pooling_mode_cls_token": true}                                    | 3 | 0
            {"pooling_mode_lasttoken": true}                                    | 0 | 4
            {"pooling_mode_max_tokens": true}                                   | 3 | 4
            {"pooling_mode": "cls"}                                             | 3 | 0
            """)
    void tokensArePooledAsTheFolderSays(String configuration, float x, float y) throws IOException {
        configure(ModelFolder.POOLING, configuration);
        float length = (float) Math.hypot(x, y);

        assertThat(vectorOf("oak ash ash")).containsExactly(new float[] {x / length, y / length}, within(1e-6f));
    }

    @Test
    void byDefaultTokensAreAveraged() {
        assertThat(vectorOf("oak ash")).containsExactly(new float[] {0.6f, 0.8f}, within(1e-6f));
    }

    @Test
    void aTextIsCutWhereTheFolderSays() throws IOException {
        configure(ModelFolder.LENGTH, "{\"max_seq_length\": 8}");

        assertThat(vectorOf("oak ".repeat(8) + "ash")).containsExactly(1, 0);
    }

    @Test
    void theFingerprintFollowsTheFilesAndNotTheFolder() throws IOException {
        String first = fingerprint(folder);
        assertThat(fingerprint(TinyModel.write(folder.resolve("a copy, #2"), TinyModel.graph())))
                .isEqualTo(first);

        TinyModel.write(folder, TinyModel.batchSensitiveGraph());
        String swapped = fingerprint(folder);
        configure(ModelFolder.POOLING, "{\"pooling_mode_cls_token\": true}");

        assertThat(List.of(first, swapped, fingerprint(folder))).doesNotHaveDuplicates();
    }

    @Test
    void textsOfEqualTokenLengthShareABatchOfBoundedSize() {
        List<String> texts = new ArrayList<>(Collections.nCopies(130, "oak ash"));
        texts.add(3, "chestnut");
        texts.add(70, "a b c");
        texts.add("b");

        try (OnnxEmbedder embedder = (OnnxEmbedder) open(folder)) {
            assertThat(embedder.batches(texts))
                    .map(batch ->
                            batch.stream().map(text -> text.tokens().length).toList())
                    .containsExactly(List.of(3), Collections.nCopies(128, 2), List.of(2, 2), List.of(1, 1));
        }
    }

    @Test
    void aModelThatMixesABatchStillGivesEachTextItsOwnVector() throws IOException {
        TinyModel.write(folder, TinyModel.batchSensitiveGraph());

        try (Embedder embedder = open(folder)) {
            assertThat(embedder.embed(List.of("oak", "ash"))).containsExactly(vectorOf("oak"), vectorOf("ash"));
        }
    }

    @Test
    void whatIsMissingIsNamed() throws IOException {
        assertUnavailable(() -> open(folder.resolve("absent")), "there is no such folder");
        assertUnavailable(() -> open(folder.resolve("model.onnx")), "Name the model's folder");
        Files.delete(folder.resolve("tokenizer.json"));
        assertUnavailable(this::open, "has no tokenizer.json");
        Files.delete(folder.resolve("model.onnx"));
        assertUnavailable(this::open, "has no model.onnx");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            model.onnx            | a Git LFS pointer                | ONNX Runtime can't load it
            tokenizer.json        | {"model":                        | tokenizer.json can't be read
            1_Pooling/config.json | {"pooling                        | config.json is not valid JSON
            1_Pooling/config.json | {"pooling_mode": "weightedmean"} | must choose just one
            modules.json          | [{"type": "models.Dense"}]       | doesn't give embeddings
            """)
    void aFileThatCannotBeUsedIsNamed(String file, String content, String message) throws IOException {
        configure(file, content);

        assertUnavailable(this::open, message);
    }

    @Test
    void aClassifierIsRefused() throws IOException {
        TinyModel.write(folder, TinyModel.graph("logits"));

        assertUnavailable(this::open, "doesn't give embeddings");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"prompts": {"query": "ash ", "passage": "chestnut "}}                 | ash oak
            {"prompts": {"query": "ash ", "document": "? ", "STS": "chestnut "}}   | chestnut oak
            {"prompts": {"query": "ash ", "a": "? "}, "default_prompt_name": "a"}  | ? oak
            {"prompts": {"query": "ash ", "document": ""}, "default_prompt_name": null} | oak
            """)
    void textsGetThePromptForComparingLikeWithLike(String settings, String read) throws IOException {
        float[] expected = vectorOf(read);
        String unprompted = fingerprint(folder);
        configure(Prompts.FILE, settings);

        assertThat(vectorOf("oak")).isEqualTo(expected);
        assertThat(fingerprint(folder).equals(unprompted)).isEqualTo(read.equals("oak"));
    }

    @ParameterizedTest
    @CsvSource({
        "e5-small-v2, query: oak",
        "multilingual-e5-large, query: oak",
        "e5-large-instruct, oak",
        "note5-base, oak"
    })
    void aFamilyThatNeedsAPromptIsKnownByItsName(String name, String read) throws IOException {
        try (Embedder named = open(TinyModel.write(folder.resolve(name), TinyModel.graph()))) {
            assertThat(named.embed(List.of("oak"))).containsExactly(vectorOf(read));
        }
    }

    @Test
    void aPromptThatPoolingMustLeaveOutIsRefused() throws IOException {
        configure(Prompts.FILE, "{\"prompts\": {\"sts\": \"ash \"}}");
        configure(ModelFolder.POOLING, "{\"pooling_mode\": \"mean\", \"include_prompt\": false}");

        assertUnavailable(this::open, "leaves out the prompt");
    }

    @Test
    void anExportWithNoPoolingFileIsRefused_andNamingTheMeanKeepsItsStoredVectors() throws IOException {
        String stored = Cache.sha256("%s  %s pooling_mode_mean_tokens 0"
                .formatted(Cache.digest(folder.resolve("model.onnx")), Cache.digest(folder.resolve("tokenizer.json"))));
        assertThat(fingerprint(folder)).isEqualTo(stored);

        configure(ModelFolder.ARCHITECTURE, "{\"model_type\": \"bert\"}");
        assertUnavailable(this::open, "how its tokens are pooled");
        configure(ModelFolder.POOLING, "{\"pooling_mode\": \"mean\"}");
        assertThat(fingerprint(folder)).isEqualTo(stored);
    }

    @Test
    void theFingerprintFollowsEveryFileOfWeights() throws IOException {
        TinyModel.write(folder, TinyModel.graphWithWeightsIn("table.bin"));
        assertUnavailable(this::open, "has no table.bin");
        Files.write(folder.resolve("table.bin"), TinyModel.weights());
        String first = fingerprint(folder);

        Files.write(folder.resolve("table.bin"), Onnx.bytesOf(1, 2, 3, 4, 5, 6, 7, 8, 9));

        assertThat(fingerprint(folder)).isNotEqualTo(first);
    }
}
