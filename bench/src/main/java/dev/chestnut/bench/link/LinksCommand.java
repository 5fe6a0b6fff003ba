package dev.chestnut.bench.link;

import dev.chestnut.api.Chestnut;
import dev.chestnut.api.DuplicateGroup;
import dev.chestnut.api.DuplicatesRequest;
import dev.chestnut.api.FileFormat;
import dev.chestnut.api.Input;
import dev.chestnut.api.LoadOptions;
import dev.chestnut.api.MatchFileRequest;
import dev.chestnut.api.MatchRequest;
import dev.chestnut.api.Progress;
import dev.chestnut.api.Scope;
import dev.chestnut.api.Verdict;
import dev.chestnut.bench.Scratch;
import dev.chestnut.bench.peers.Splink;
import dev.chestnut.bench.tasks.RowTask;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.model.ModelChoice;
import dev.chestnut.core.rank.Ranker;
import dev.chestnut.embeddings.Embedders;
import dev.chestnut.local.LocalPorts;
import dev.chestnut.runtime.internal.Assembly;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "links",
        description =
                "Scores linking and the search for duplicates beside Splink, each task with weights trained without it.")
public final class LinksCommand implements Callable<Integer> {
    private static final String TABLE = "task";

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "TASKS", description = "A folder of link/TASK and duplicates/TASK.")
    private Path folder = Path.of("");

    @Option(names = "--generated", paramLabel = "N", description = "Rows in each generated task (${DEFAULT-VALUE}).")
    private int generated = 1000;

    @Option(names = "--bundled", description = "Use the bundled weights, for tasks that they were not trained on.")
    private boolean bundled;

    @Option(names = "--no-splink", description = "Leave out Splink, which python3 must otherwise have.")
    private boolean noSplink;

    @Option(
            names = "--decisions",
            paramLabel = "N",
            description =
                    "Instead, answer each task's first N doubts from its truth, and count the errors on the other rows.")
    private int decisions;

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        List<RowTask> tasks = RowTask.readAll(folder);
        LinkLessons lessons = bundled
                ? null
                : new LinkLessons(tasks, generated, command.commandLine().getErr()::println);
        Function<RowTask, Blends> blendsFor = task ->
                // Two tasks of one name come from one source, so neither may teach the other.
                lessons == null
                        ? Blends.bundled()
                        : lessons.fit(other -> !other.name().equals(task.name()));
        if (decisions > 0) {
            review(tasks, blendsFor, out);
            return 0;
        }
        out.println(
                "| task | F1 | `matched` that is right | true pairs `matched` | Splink's F1 at 0.9 | at its best threshold |");
        out.println("|---|---|---|---|---|---|");
        for (boolean duplicates : new boolean[] {false, true}) {
            List<double[]> rows = new ArrayList<>();
            for (RowTask task : tasks.stream()
                    .filter(each -> each.isDuplicates() == duplicates)
                    .toList()) {
                LinkResults results = run(task, blendsFor.apply(task));
                Splink.Scores peer = noSplink ? new Splink.Scores(Double.NaN, Double.NaN) : Splink.score(task);
                rows.add(new double[] {
                    results.likely().f1(),
                    results.matched().precision(),
                    results.matched().recall(),
                    peer.usual(),
                    peer.best()
                });
                out.println(line(task.name(), rows.getLast()));
                out.flush();
            }
            if (!rows.isEmpty()) {
                out.println(line(
                        duplicates ? "**duplicates**" : "**linking**",
                        IntStream.range(0, rows.getFirst().length)
                                .mapToDouble(i -> rows.stream()
                                        .mapToDouble(row -> row[i])
                                        .average()
                                        .orElse(0))
                                .toArray()));
            }
        }
        return 0;
    }

    private void review(List<RowTask> tasks, Function<RowTask, Blends> blendsFor, PrintWriter out) throws IOException {
        out.println("| task | decisions | F1 before | F1 after | errors before | errors after | % removed |");
        out.println("|---|---|---|---|---|---|---|");
        for (RowTask task : tasks) {
            try (Scratch scratch = Scratch.make();
                    Chestnut chestnut = open(blendsFor.apply(task), scratch)) {
                load(chestnut, task);
                ReviewTrial trial = task.isDuplicates()
                        ? ReviewTrial.ofDuplicates(chestnut, DuplicatesRequest.of(TABLE), task, decisions)
                        : ReviewTrial.ofLinks(chestnut, request(task), task, decisions);
                out.println(String.format(
                        Locale.ROOT,
                        "| %s | %s | %.1f | %.1f | %s | %s | %.1f |",
                        task.name(),
                        trial.decisions(),
                        trial.before().f1(),
                        trial.after().f1(),
                        trial.before().errors(),
                        trial.after().errors(),
                        trial.removed()));
                out.flush();
            }
        }
    }

    private static String line(String name, double[] figures) {
        return Arrays.stream(figures)
                .mapToObj(figure -> Double.isNaN(figure) ? "" : String.format(Locale.ROOT, "%.1f", figure))
                .collect(Collectors.joining(" | ", "| " + name + " | ", " |"));
    }

    private static LinkResults run(RowTask task, Blends blends) throws IOException {
        try (Scratch scratch = Scratch.make();
                Chestnut chestnut = open(blends, scratch)) {
            load(chestnut, task);
            return task.isDuplicates()
                    ? group(chestnut, task)
                    : link(chestnut, task, scratch.folder().resolve("links.jsonl"));
        }
    }

    private static Chestnut open(Blends blends, Scratch scratch) {
        Assembly assembly = new Assembly(
                new Embedders(notice -> {}),
                new ModelChoice(ModelChoice.NONE, ModelChoice.NONE),
                Ranker.bundled(),
                false,
                notice -> {});
        return assembly.over(LocalPorts.open(scratch.folder().resolve("data"), notice -> {}), () -> blends);
    }

    private static void load(Chestnut chestnut, RowTask task) {
        chestnut.load(
                Scope.DEFAULT,
                List.of(Input.of(task.table())),
                LoadOptions.builder().schema(TABLE).key(List.of("id")).build(),
                Progress.NONE);
    }

    private static MatchRequest request(RowTask task) throws IOException {
        return MatchRequest.of(TABLE)
                .withOn(task.fields().stream()
                        .map(field -> new MatchRequest.Pairing(field, field))
                        .toList())
                .withOneToOne(true);
    }

    private static LinkResults link(Chestnut chestnut, RowTask task, Path output) throws IOException {
        try (OutputStream out = Files.newOutputStream(output)) {
            chestnut.matchFile(
                    Scope.DEFAULT,
                    MatchFileRequest.of(request(task), FileFormat.JSONL),
                    Input.of(task.input()),
                    out,
                    Progress.NONE);
        }
        return LinkResults.read(output, task.truth());
    }

    private static LinkResults group(Chestnut chestnut, RowTask task) throws IOException {
        List<DuplicateGroup> groups = chestnut.duplicates(Scope.DEFAULT, DuplicatesRequest.of(TABLE), Progress.NONE)
                .groups();
        Map<String, String> truth = task.truth();
        return new LinkResults(
                Accuracy.ofGroups(ids(groups, group -> true), truth),
                Accuracy.ofGroups(ids(groups, group -> group.verdict() == Verdict.MATCHED), truth));
    }

    private static List<List<String>> ids(List<DuplicateGroup> groups, Predicate<DuplicateGroup> taken) {
        return groups.stream()
                .filter(taken)
                .map(group -> group.rows().stream()
                        .map(row -> String.valueOf(row.get("id")))
                        .toList())
                .toList();
    }
}
