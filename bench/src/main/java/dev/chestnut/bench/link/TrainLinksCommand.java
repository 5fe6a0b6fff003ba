package dev.chestnut.bench.link;

import dev.chestnut.bench.tasks.RowTask;
import dev.chestnut.core.link.Blends;
import dev.chestnut.core.schema.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "train-links", description = "Learns the weights that linking starts from.")
public final class TrainLinksCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Parameters(paramLabel = "TASKS", description = "A folder of link/TASK and duplicates/TASK.")
    private Path folder = Path.of("");

    @Option(names = "--generated", paramLabel = "N", description = "Rows in each generated task (${DEFAULT-VALUE}).")
    private int generated = 1000;

    @Option(names = "--output", paramLabel = "FILE", description = "Where the weights go (over the bundled ones).")
    private Path output = Path.of(
            System.getProperty("chestnut.checkout", ""), "core/src/main/resources/dev/chestnut/core/link/blends.json");

    @Override
    public Integer call() throws IOException {
        Consumer<String> progress = command.commandLine().getErr()::println;
        Blends blends = new LinkLessons(RowTask.readAll(folder), generated, progress).fit(task -> true);
        Files.writeString(output, Json.write(blends) + "\n");
        progress.accept("Wrote " + output);
        return 0;
    }
}
