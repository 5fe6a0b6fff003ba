package dev.chestnut.bench;

import dev.chestnut.bench.score.Postgres;
import dev.chestnut.bench.score.Store;
import dev.chestnut.bench.tasks.CalibrationPlot;
import dev.chestnut.bench.tasks.Figures;
import dev.chestnut.bench.tasks.Outcome;
import dev.chestnut.bench.tasks.Report;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.tasks.Trial;
import dev.chestnut.bench.tasks.Trust;
import dev.chestnut.bench.train.Learner;
import dev.chestnut.bench.train.Lesson;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.core.rank.Weights;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "score",
        description = "Scores a folder of tasks through the engine, beside cosine alone and PostgreSQL's pg_trgm.")
final class ScoreCommand implements Callable<Integer> {
    static final String WITH_MODEL = "Chestnut";
    static final String WITHOUT_MODEL = "Chestnut, `--model none`";

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private TaskOptions options = new TaskOptions();

    @Option(
            names = "--folds",
            paramLabel = "N",
            description = "Cross-validate: score each task with weights that were learned without its fold."
                    + " Use it for tasks that the bundled weights were trained on.")
    private int folds = 1;

    @Option(names = "--weights", paramLabel = "FILE", description = "Weights to use in place of the bundled ones.")
    private @Nullable Path weights;

    @Option(names = "--no-postgres", description = "Leave PostgreSQL out.")
    private boolean noPostgres;

    @Option(names = "--misses", paramLabel = "FILE", description = "Write the queries that Chestnut got wrong, as CSV.")
    private @Nullable Path misses;

    @Option(
            names = "--trials",
            paramLabel = "FILE",
            description = "Write each search with half the answers absent, as CSV.")
    private @Nullable Path trialsFile;

    @Option(names = "--plot", paramLabel = "FILE", description = "Draw scores against the share that is right, as SVG.")
    private @Nullable Path plot;

    private final Map<String, Figures> methods = new LinkedHashMap<>();
    private final Map<String, List<Trial>> trialsByFamily = new TreeMap<>();
    private final List<Trial> trialsWithoutModel = new ArrayList<>();

    @Override
    public Integer call() throws IOException, SQLException {
        List<Task> tasks = options.read();
        if (folds < 1 || folds > tasks.size() || (folds > 1 && weights != null)) {
            throw new ParameterException(
                    command.commandLine(),
                    "--folds must be from 1 to the number of tasks, and can't go with --weights.");
        }
        if (!noPostgres) {
            scorePostgres(tasks);
        }
        List<Lesson> lessons = folds > 1 ? options.lessons(tasks, this::progress) : List.of();
        for (int fold = 0; fold < folds; fold++) {
            List<Task> heldOut = fold(tasks, fold);
            scoreChestnut(heldOut, folds > 1 ? learnWithout(heldOut, lessons) : givenRanker());
        }
        PrintWriter out = command.commandLine().getOut();
        out.println(Report.ranking(methods));
        Map<String, Trust> rows = new LinkedHashMap<>();
        trialsByFamily.forEach((family, trials) -> rows.put(family, new Trust(trials)));
        Trust all =
                new Trust(trialsByFamily.values().stream().flatMap(List::stream).toList());
        rows.put("all", all);
        rows.put("all, `--model none`", new Trust(trialsWithoutModel));
        out.println(Report.verdicts(rows));
        out.println(Report.calibration(all));
        if (plot != null) {
            Files.writeString(plot, CalibrationPlot.of(all.bands()));
        }
        if (trialsFile != null) {
            Report.writeTrials(trialsByFamily, trialsFile);
        }
        if (misses != null) {
            Report.writeMisses(figures(WITH_MODEL), misses);
        }
        return 0;
    }

    /** Tasks are dealt out in turn, which spreads each family over the folds. */
    private List<Task> fold(List<Task> tasks, int fold) {
        return IntStream.range(0, tasks.size())
                .filter(i -> i % folds == fold)
                .mapToObj(tasks::get)
                .toList();
    }

    private Ranker learnWithout(List<Task> heldOut, List<Lesson> lessons) throws IOException {
        progress("Learning without "
                + String.join(", ", heldOut.stream().map(Task::name).toList()));
        return Ranker.of(Learner.learn(
                options.model(),
                lessons.stream()
                        .filter(lesson -> !heldOut.contains(lesson.task()))
                        .toList()));
    }

    private Ranker givenRanker() throws IOException {
        return weights == null ? Ranker.bundled() : Ranker.of(Weights.read(Files.readAllBytes(weights)));
    }

    private void scorePostgres(List<Task> tasks) throws IOException, SQLException {
        try (Postgres postgres = Postgres.start()) {
            for (Task task : tasks) {
                add(postgres.name(), task, postgres.answer(task));
            }
        }
    }

    private void scoreChestnut(List<Task> tasks, Ranker ranker) throws IOException {
        for (Task task : tasks) {
            try (Scratch scratch = Scratch.make()) {
                try (Store store =
                        new Store(scratch.folder(), options.models(this::progress), options.model(), ranker)) {
                    store.load(task.values());
                    add("cosine alone", task, store.answerByCosine(task));
                    add(WITH_MODEL, task, store.answer(task));
                    trialsByFamily
                            .computeIfAbsent(task.family(), family -> new ArrayList<>())
                            .addAll(store.tryWithHalfAbsent(task));
                }
                try (Store store =
                        new Store(scratch.folder(), options.models(this::progress), ModelChoice.NONE, ranker)) {
                    add(WITHOUT_MODEL, task, store.answer(task));
                    trialsWithoutModel.addAll(store.tryWithHalfAbsent(task));
                }
            }
        }
    }

    private void add(String method, Task task, List<Outcome> outcomes) {
        figures(method).add(task, outcomes);
        progress(Report.line(method, task, outcomes));
    }

    private Figures figures(String method) {
        return methods.computeIfAbsent(method, name -> new Figures());
    }

    private void progress(String line) {
        command.commandLine().getErr().println(line);
    }
}
