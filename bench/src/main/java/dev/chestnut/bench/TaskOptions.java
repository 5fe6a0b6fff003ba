package dev.chestnut.bench;

import dev.chestnut.bench.tasks.GeneratedTasks;
import dev.chestnut.bench.tasks.Spoiler;
import dev.chestnut.bench.tasks.Task;
import dev.chestnut.bench.train.Examiner;
import dev.chestnut.bench.train.Lesson;
import dev.chestnut.core.spi.Embedder;
import dev.chestnut.embeddings.Embedders;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands that read a folder of tasks have in common. */
final class TaskOptions {
    @Parameters(paramLabel = "TASKS", description = "A folder of FAMILY/TASK/values.csv and queries.csv.")
    private Path folder = Path.of("");

    @Option(names = "--model", paramLabel = "NAME", description = "The embedding model (${DEFAULT-VALUE}).")
    private String model = Embedders.DEFAULT_MODEL;

    @Option(names = "--cache", paramLabel = "FOLDER", description = "Where vectors are kept between runs.")
    private Path cache = Path.of(System.getProperty("chestnut.checkout", ""), "bench/target/vectors");

    @Option(
            names = "--generated",
            paramLabel = "N",
            description = "Training questions in each generated task (${DEFAULT-VALUE}).")
    private int generated = 300;

    List<Task> read() throws IOException {
        return Task.readAll(folder);
    }

    String model() {
        return Embedders.canonicalName(model);
    }

    Embedder.Source models(Consumer<String> progress) {
        return name -> RememberingModel.of(new Embedders(progress).open(name), cache);
    }

    /** What the tasks teach, with spoiled copies of their values, and then what the generated tasks teach. */
    List<Lesson> lessons(List<Task> tasks, Consumer<String> progress) throws IOException {
        List<Lesson> lessons = new ArrayList<>();
        try (Scratch scratch = Scratch.make();
                Examiner examiner = new Examiner(scratch.folder(), models(progress), model())) {
            for (Task task : tasks) {
                progress.accept("Measuring " + task.name());
                lessons.add(examiner.examine(task, Spoiler.spoil(task, generated / 2)));
            }
            progress.accept("Measuring the generated tasks");
            GeneratedTasks.generate(1, generated).forEach(task -> lessons.add(examiner.examine(task, List.of())));
        }
        return lessons;
    }
}
