package dev.chestnut.bench;

import com.google.common.math.Quantiles;
import dev.chestnut.bench.score.Postgres;
import dev.chestnut.bench.score.Store;
import dev.chestnut.bench.tasks.ManyNames;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Task.Question;
import dev.chestnut.core.engine.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.io.PrintWriter;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "names",
        description = "Looks for names with a letter dropped among many, and fails unless 99%% are found first.")
final class NamesCommand implements Callable<Integer> {
    private static final double REQUIRED = 0.99;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(names = "--names", paramLabel = "N", description = "How many to store (${DEFAULT-VALUE}).")
    private int names = 1_000_000;

    @Option(names = "--queries", paramLabel = "N", description = "How many to look for (${DEFAULT-VALUE}).")
    private int queries = 1000;

    @Option(names = "--model", paramLabel = "NAME", description = "The embedding model (${DEFAULT-VALUE}).")
    private String model = ModelChoice.NONE;

    @Option(names = "--no-postgres", description = "Leave PostgreSQL out.")
    private boolean noPostgres;

    @FunctionalInterface
    private interface Search {
        List<String> valuesFor(String query) throws SQLException;
    }

    @Override
    public Integer call() throws IOException, SQLException {
        if (names < 1 || queries < 1) {
            throw new ParameterException(command.commandLine(), "--names and --queries must be at least 1.");
        }
        Task task = ManyNames.generate(names, queries);
        PrintWriter out = command.commandLine().getOut();
        out.println("| | found first | search p50 | p95 |\n|---|---|---|---|");
        if (!noPostgres) {
            try (Postgres postgres = Postgres.start()) {
                postgres.load(task.values(), Postgres.Index.GIN);
                measure(postgres.name() + ", GIN", postgres::similar, task, out);
            }
        }
        Embedders models = new Embedders(command.commandLine().getErr()::println);
        try (Scratch scratch = Scratch.make();
                Store store = new Store(scratch.folder(), models, Embedders.canonicalName(model), Ranker.bundled())) {
            store.load(task.values());
            // Other queries than the timed ones bring the JVM up to speed.
            task.values().stream().limit(queries).forEach(store::search);
            return measure("Chestnut", query -> store.search(query).values(), task, out) >= REQUIRED ? 0 : 1;
        }
    }

    /** Prints a row of the table, and returns the share that was found first. */
    private static double measure(String method, Search search, Task task, PrintWriter out) throws SQLException {
        double[] millis = new double[task.questions().size()];
        int hits = 0;
        for (int i = 0; i < millis.length; i++) {
            Question question = task.questions().get(i);
            long start = System.nanoTime();
            List<String> found = search.valuesFor(question.text());
            millis[i] = (System.nanoTime() - start) / 1e6;
            hits += !found.isEmpty() && question.answers().contains(found.getFirst()) ? 1 : 0;
        }
        double share = (double) hits / millis.length;
        Map<Integer, Double> percentiles =
                Quantiles.percentiles().indexes(50, 95).compute(millis);
        out.printf(
                Locale.ROOT,
                "| %s | %.1f%% | %.1f ms | %.1f ms |%n",
                method,
                100 * share,
                percentiles.get(50),
                percentiles.get(95));
        return share;
    }
}
