package dev.chestnut.bench;

import dev.chestnut.bench.score.Store;
import dev.chestnut.bench.tasks.Lookalikes;
import dev.chestnut.bench.tasks.Report;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "lookalikes",
        description = "Counts the pairs of near twins, and of one thing's spellings, that are matched.")
final class LookalikesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "FILE", description = "A CSV file of kind,stored,query,same.")
    private Path file = Path.of("");

    @Override
    public Integer call() throws IOException {
        List<Lookalikes.Pair> pairs = Lookalikes.read(file);
        PrintWriter err = command.commandLine().getErr();
        Map<String, List<Lookalikes.Result>> methods = new LinkedHashMap<>();
        for (String model : List.of(Embedders.DEFAULT_MODEL, ModelChoice.NONE)) {
            String method = model.equals(ModelChoice.NONE) ? ScoreCommand.WITHOUT_MODEL : ScoreCommand.WITH_MODEL;
            try (Scratch scratch = Scratch.make();
                    Store store = new Store(scratch.folder(), new Embedders(err::println), model, Ranker.bundled())) {
                List<Lookalikes.Result> results = store.tell(pairs);
                methods.put(method, results);
                results.stream()
                        .filter(result -> result.matched() != result.pair().same())
                        .forEach(result -> err.printf(
                                Locale.ROOT,
                                "%s, %s at %.2f: %s | %s%n",
                                method,
                                result.matched() ? "matched" : "missed",
                                result.score(),
                                result.pair().stored(),
                                result.pair().query()));
            }
        }
        command.commandLine().getOut().println(Report.lookalikes(methods));
        return 0;
    }
}
