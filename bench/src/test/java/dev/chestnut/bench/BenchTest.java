package dev.chestnut.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.chestnut.api.ChestnutException;
import dev.chestnut.bench.score.PostgresServer;
import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchTest {
    private static final boolean CI = "true".equals(System.getenv("CI"));

    @TempDir
    Path folder;

    private final StringWriter out = new StringWriter();
    private final StringWriter err = new StringWriter();

    @Test
    void trainedWeights_areScoredBesideThePeers() throws IOException {
        assumeModel();
        assumeTrue(CI || PostgresServer.programs().isPresent(), "PostgreSQL is not installed");
        task("streets", "1,LARCH ST\n2,BIRCH AVE\n3,ELM RD\n", "Larch Street,1\nBirch Avenue,2\n");
        task("goods", "1,Copper Pipe\n2,Brass Elbow\n", "coper pipe,1\nbrass elbows,1\n");
        Path weights = folder.resolve("weights.bin");
        Path misses = folder.resolve("misses.csv");
        String cache = "--cache=" + folder.resolve("cache");

        assertThat(run("train", folder, cache, "--generated=10", "--output", weights))
                .as("%s", err)
                .isZero();
        assertThat(run("score", folder, cache, "--weights", weights, "--misses", misses))
                .as("%s", err)
                .isZero();

        assertThat(out.toString())
                .contains("| hit@1 | goods | streets | all | hit@10 | AUROC |")
                .contains(" pg_trgm | 50.0 | 100.0 | 75.0 | 100.0 |")
                .contains("| cosine alone | 50.0 | 100.0 | 75.0 | 100.0 |")
                .contains("| Chestnut | 50.0 | 100.0 | 75.0 |")
                .contains("| Chestnut, `--model none` | 50.0 | 100.0 | 75.0 |")
                .contains("| half absent | `matched` is right |", "| score | searches | mean score | right |");
        assertThat(Files.readAllLines(misses))
                .hasSize(2)
                .last()
                .asString()
                .startsWith("goods,brass elbows,Brass Elbow,");
    }

    @Test
    void folds_areScoredWithoutTheirOwnTasks() throws IOException {
        assumeModel();
        task("streets", "1,LARCH ST\n2,ELM RD\n", "Larch Street,1\n");
        task("goods", "1,Copper Pipe\n2,Brass Elbow\n", "coper pipe,1\n");

        assertThat(run(
                        "score",
                        folder,
                        "--cache",
                        folder.resolve("cache"),
                        "--generated=2",
                        "--folds=2",
                        "--no-postgres"))
                .isZero();

        assertThat(err.toString())
                .containsSubsequence(
                        "Learning without goods", "goods, Chestnut", "Learning without streets", "streets, Chestnut");
    }

    @Test
    void lookalikes_areCountedByTheirLabels() throws IOException {
        assumeModel();
        Path pairs = Files.writeString(folder.resolve("pairs.csv"), """
                kind,stored,query,same
                number,Larch Fund 2,Larch Fund 3,no
                word,BIRCH AVE,Birch Avenue,yes
                word,Copper Pipe,lullaby,yes
                """);

        assertThat(run("lookalikes", pairs)).isZero();

        assertThat(out.toString()).contains("| Chestnut | 0.0 | 50.0 |");
        assertThat(err.toString()).contains("Copper Pipe | lullaby").doesNotContain("Larch");
    }

    @Test
    void unknownId_isNamedWithItsLine() throws IOException {
        task("streets", "1,LARCH ST\n", "Larch Street,7\n");

        assertThat(run("score", folder)).isOne();
        assertThat(err.toString()).contains("queries.csv, line 2: no value has the id \"7\".");
    }

    private static void assumeModel() {
        try {
            new Embedders(notice -> {}).open(Embedders.DEFAULT_MODEL).close();
        } catch (ChestnutException e) {
            assumeTrue(CI, e.getMessage());
        }
    }

    private void task(String name, String values, String queries) throws IOException {
        Path task = Files.createDirectories(folder.resolve(name).resolve(name));
        Files.writeString(task.resolve("values.csv"), "id,value\n" + values);
        Files.writeString(task.resolve("queries.csv"), "query,ids\n" + queries);
    }

    private int run(Object... arguments) {
        return Bench.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(Arrays.stream(arguments).map(String::valueOf).toArray(String[]::new));
    }
}
