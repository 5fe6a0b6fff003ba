package dev.chestnut.bench;

import dev.chestnut.bench.train.Learner;
import dev.chestnut.bench.train.Lesson;
import dev.chestnut.core.rank.Weights;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "train", description = "Learns the matcher's weights from a folder of tasks and from generated ones.")
final class TrainCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Mixin
    private TaskOptions tasks = new TaskOptions();

    @Option(names = "--output", paramLabel = "FILE", description = "Where the weights go (over the bundled ones).")
    private Path output = Path.of(
            System.getProperty("chestnut.checkout", ""), "core/src/main/resources/dev/chestnut/core/rank/weights.bin");

    @Override
    public Integer call() throws IOException {
        Consumer<String> progress = command.commandLine().getErr()::println;
        List<Lesson> lessons = tasks.lessons(tasks.read(), progress);
        progress.accept("Learning");
        Weights weights = Learner.learn(tasks.model(), lessons);
        try (OutputStream out = Files.newOutputStream(output)) {
            weights.write(out);
        }
        progress.accept("Wrote " + output);
        return 0;
    }
}
