package dev.chestnut.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

final class VectorsTest extends CommandTest {
    private static final String ROW_EMBEDDINGS = "tg-invoke-row-embeddings";

    @AutoClose
    private static ModelServer model;

    @BeforeAll
    static void startModel() throws IOException {
        model = new ModelServer();
    }

    @Override
    String model() {
        return model.url();
    }

    @Test
    void embed_finishesWhatALoadLeftPending() {
        shell.run("load", "streets.csv", "--match", "street_name", "--no-wait").succeeded();
        // A server finishes them by itself, at any moment.
        if (route == Route.FOLDER) {
            assertThat(shell.run("status").out()).contains("3 vectors pending", "chestnut embed");
            assertThat(shell.run("search", "walnut").succeeded().err()).startsWith("Warning: ");
            assertThat(shell.run("embed", "--model", "none").succeeded().err()).contains("has 3 vectors pending");
            assertThat(shell.run("embed").lines()).containsExactly("Added 3 vectors.");
        }

        shell.run("embed", "--schema", "streets").succeeded();

        assertThat(shell.run("status", "--format", "json")
                        .json()
                        .at("/tables/0/vectors_owed")
                        .asInt(-1))
                .isZero();
        assertThat(shell.run("embed").lines()).containsExactly("Nothing was pending.");
    }

    @Test
    void rowEmbeddings_takesATextOrVectors() {
        loadStreets("geo");
        shell.write("vectors.json", "[" + ModelServer.vector("WALNUT AVE") + "]");
        shell.write("short.json", "[1, 2]");
        Shell geo = shell.with("CHESTNUT_COLLECTION", "geo");

        JsonNode byVector = geo.run(
                        ROW_EMBEDDINGS,
                        "--vectors",
                        "vectors.json",
                        "--schema",
                        "streets",
                        "--limit",
                        "1",
                        "--format",
                        "json")
                .json();

        assertThat(byVector.findValuesAsText("text")).containsExactly("WALNUT AVE");
        assertThat(byVector.at("/matches/0/score").asDouble()).isCloseTo(1, within(0.01));
        assertThat(geo.run(ROW_EMBEDDINGS, "--text", "Chestnut Street", "--index", "street_name")
                        .lines()
                        .get(2))
                .contains("CHESTNUT ST");
        assertThat(geo.run(ROW_EMBEDDINGS, "--vectors", "short.json").failure()).contains("32");
        assertThat(geo.run(ROW_EMBEDDINGS, "--vectors", "streets.csv").failure())
                .contains("not valid JSON");
    }
}
