package dev.chestnut.bench.peers;

import dev.chestnut.bench.link.LinkResults;
import dev.chestnut.bench.tasks.GeneratedRows;
import dev.chestnut.bench.tasks.RowTask;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "link-speed", description = "Times the linking of generated people beside Splink, from files to links.")
public final class LinkSpeedCommand implements Callable<Integer> {
    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(names = "--rows", split = ",", paramLabel = "N", description = "On each side (default: 100000).")
    private List<Integer> sizes = List.of(100_000);

    @Option(names = "--heap", paramLabel = "SIZE", description = "Chestnut's (${DEFAULT-VALUE}).")
    private String heap = "2g";

    @Option(names = "--no-splink", description = "Leave out Splink, which python3 must otherwise have.")
    private boolean noSplink;

    @Option(names = "--chestnut", paramLabel = "FILE", description = "The program (default: this checkout's).")
    private Path chestnut = Path.of(System.getProperty("chestnut.checkout", "."), "chestnut");

    @Override
    public Integer call() throws IOException {
        PrintWriter out = command.commandLine().getOut();
        try (Workplace workplace = new Workplace()) {
            // The launcher may have to build, and the first load may have to fetch the model.
            run(workplace, workplace.newFolder("data"), "demo");
            out.println("- Machine: " + Hardware.describe(workplace.folder()) + "\n");
            out.println(
                    "| rows | `load --no-wait` | `match` | F1 | `duplicates` | Splink | its best F1 | load and match, as a ratio | with a load that embeds |");
            out.println("|---|---|---|---|---|---|---|---|---|");
            for (int rows : sizes) {
                out.println(measure(workplace, GeneratedRows.people(workplace.newFolder("people"), rows), rows));
                out.flush();
            }
        }
        return 0;
    }

    private String measure(Workplace workplace, RowTask task, int rows) throws IOException {
        Path data = workplace.newFolder("data");
        Path links = workplace.newFolder("output").resolve("links.jsonl");
        double load = run(workplace, data, "load", task.table().toString(), "--key=id", "--no-wait");
        double match = run(workplace, data, "match", task.input().toString(), "--one-to-one", "--output=" + links);
        double duplicates = run(workplace, data, "duplicates", "--output=" + links.resolveSibling("groups.csv"));
        double usualLoad = noSplink
                ? Double.NaN
                : run(
                        workplace,
                        workplace.newFolder("data"),
                        "load",
                        task.table().toString(),
                        "--key=id");
        Splink.Run peer = noSplink ? null : Splink.run(workplace, task, "people");
        return String.format(
                        Locale.ROOT,
                        "| %,d | %.1f s | %.1f s | %.1f | %.1f s |",
                        rows,
                        load,
                        match,
                        LinkResults.read(links, task.truth()).likely().f1(),
                        duplicates)
                + (peer == null
                        ? " | | | |"
                        : String.format(
                                Locale.ROOT,
                                " %.1f s | %.1f | %.1f | %.1f |",
                                peer.finished().seconds(),
                                peer.scores().best(),
                                (load + match) / peer.finished().seconds(),
                                (usualLoad + match) / peer.finished().seconds()));
    }

    private double run(Workplace workplace, Path data, String... arguments) throws IOException {
        List<String> line = new ArrayList<>(List.of(chestnut.toAbsolutePath().toString()));
        line.addAll(List.of(arguments));
        line.add("--data=" + data);
        return workplace
                .start(line, Map.of("JAVA_OPTS", "-Xmx" + heap))
                .finish()
                .seconds();
    }
}
