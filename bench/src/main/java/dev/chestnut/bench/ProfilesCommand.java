package dev.chestnut.bench;

import dev.chestnut.bench.cluster.BenchCluster;
import dev.chestnut.bench.score.Store;
import dev.chestnut.bench.tasks.Figures;
import dev.chestnut.bench.tasks.Outcome;
import dev.chestnut.bench.tasks.Report;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.stage.Backend;
import dev.chestnut.local.LocalPorts;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "profiles",
        description = "Scores a folder of tasks in a data folder and on a cluster. Run it under scripts/cluster.")
final class ProfilesCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private TaskOptions options = new TaskOptions();

    @Option(names = "--queries", paramLabel = "N", description = "Ask at most N of each task's, evenly spaced.")
    private int queries = Integer.MAX_VALUE;

    private final Map<String, Figures> profiles = new LinkedHashMap<>();

    @Override
    public Integer call() throws IOException {
        if (queries < 1) {
            throw new ParameterException(command.commandLine(), "--queries must be 1 or more.");
        }
        for (Task task : options.read().stream().map(this::sample).toList()) {
            try (Scratch scratch = Scratch.make()) {
                score("local", task, LocalPorts.open(scratch.folder(), this::progress));
            }
            score("cluster", task, BenchCluster.open(new ModelChoice(options.model(), options.model())));
        }
        command.commandLine().getOut().println(Report.ranking(profiles));
        return 0;
    }

    private Task sample(Task task) {
        List<Task.Question> all = task.questions();
        int count = Math.min(queries, all.size());
        return new Task(
                task.family(),
                task.name(),
                task.values(),
                IntStream.range(0, count)
                        .mapToObj(i -> all.get((int) ((long) i * all.size() / count)))
                        .toList());
    }

    private void score(String profile, Task task, Backend ports) {
        try (Store store = new Store(ports, options.models(this::progress), options.model(), Ranker.bundled())) {
            store.clear();
            store.load(task.values());
            List<Outcome> outcomes = store.answer(task);
            store.clear();
            profiles.computeIfAbsent(profile, name -> new Figures()).add(task, outcomes);
            progress(Report.line(profile, task, outcomes));
        }
    }

    private void progress(String line) {
        command.commandLine().getErr().println(line);
    }
}
