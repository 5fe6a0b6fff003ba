package dev.chestnut.bench.peers;

import dev.chestnut.bench.peers.ChestnutFolder.Vectors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "peers",
        description =
                "Measures Chestnut's speed beside PostgreSQL, Meilisearch and fastembed, which must be on the PATH.")
public final class PeersCommand implements Callable<Integer> {
    private static final int FEWEST_ROWS = 10_000;

    @Spec
    private CommandSpec command = CommandSpec.create();

    @Option(names = "--only", split = ",", paramLabel = "PART", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Part> only = new ArrayList<>();

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "The table's size (${DEFAULT-VALUE}). The parts with vectors take a tenth, but for million.")
    private int rows = 1_000_000;

    @Option(names = "--queries", paramLabel = "N", description = "How many searches are timed (${DEFAULT-VALUE}).")
    private int queries = 1000;

    @Option(names = "--warm-up", paramLabel = "SECONDS", description = "For each server (${DEFAULT-VALUE}).")
    private int warmUp = 15;

    @Option(names = "--words", paramLabel = "FILE", description = "What names are made of (${DEFAULT-VALUE}).")
    private Path words = Path.of("/usr/share/dict/words");

    @Option(names = "--chestnut", paramLabel = "FILE", description = "The program (default: this checkout's).")
    private Path chestnut = Path.of(System.getProperty("chestnut.checkout", "."), "chestnut");

    @Option(names = "--write", paramLabel = "DIR", description = "Only write the table and its queries there, as CSV.")
    private @Nullable Path write;

    @Override
    public Integer call() throws IOException, SQLException {
        if (rows < FEWEST_ROWS || queries < 1 || queries > rows / 10 || warmUp < 0) {
            throw new ParameterException(
                    command.commandLine(),
                    "--rows must be at least " + FEWEST_ROWS
                            + ", --queries from 1 to a tenth of that, and --warm-up at least 0.");
        }
        if (!Files.isRegularFile(words)) {
            throw new IOException(words + " is missing. Pass --words, or install it with: apt-get install wamerican");
        }
        Shops shops = Shops.generate(words, rows);
        if (write != null) {
            writeFiles(shops, Files.createDirectories(write));
            return 0;
        }
        Set<Part> parts = only.isEmpty() ? EnumSet.allOf(Part.class) : EnumSet.copyOf(only);
        try (Workplace workplace = new Workplace()) {
            Setup setup = new Setup(workplace, chestnut.toAbsolutePath(), queries, Duration.ofSeconds(warmUp));
            String versions = versions(setup, parts);
            out().println("- Machine: " + Hardware.describe(workplace.folder()));
            out().println("- Versions: " + versions);
            out().println("- Names: from " + Figure.count(shops.words()) + " words\n");
            out().println(Comparison.HEADINGS);
            return measure(parts, setup, shops) ? 0 : 1;
        }
    }

    private void writeFiles(Shops shops, Path folder) throws IOException {
        Shops tenth = shops.first(rows / 10);
        int matched = queries * Finding.MATCHED_PER_QUERY;
        out().println(shops.write(folder.resolve("shops.csv")));
        out().println(Shops.write(shops.queries(matched), folder.resolve("queries.csv")));
        out().println(tenth.write(folder.resolve("tenth.csv")));
        out().println(tenth.changed().write(folder.resolve("tenth-changed.csv")));
        out().println(Shops.write(tenth.queries(queries), folder.resolve("tenth-queries.csv")));
    }

    /** Names all that is missing before anything is timed. It also has the launcher build, if it must. */
    private static String versions(Setup setup, Set<Part> parts) throws IOException {
        List<String> versions = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Program program : parts.stream()
                .flatMap(part -> part.needs().stream())
                .distinct()
                .sorted()
                .toList()) {
            try {
                versions.add(program.describe(setup.workplace()));
            } catch (IOException e) {
                missing.add(String.valueOf(e.getMessage()));
            }
        }
        if (!missing.isEmpty()) {
            throw new IOException(String.join("\n", missing));
        }
        String own = setup.workplace()
                .run(setup.chestnut().toString(), "--version")
                .output()
                .strip();
        versions.addFirst(own + " on Java " + Runtime.version().feature());
        return String.join(", ", versions);
    }

    /** A part that fails doesn't stop the others. A target that is missed is no failure. */
    private boolean measure(Set<Part> parts, Setup setup, Shops shops) throws IOException, SQLException {
        PrintWriter err = command.commandLine().getErr();
        boolean complete = true;
        try (Tables all = new Tables(setup, shops, Vectors.WITHOUT);
                Tables tenth = new Tables(setup, shops.first(rows / 10), Vectors.WITH)) {
            for (Part part : parts) {
                long start = System.nanoTime();
                try {
                    part.measure(setup, all, tenth)
                            .forEach(result -> result.lines().forEach(out()::println));
                    err.println("The part " + part + " took " + (System.nanoTime() - start) / 1_000_000_000 + " s.");
                } catch (IOException | SQLException | RuntimeException e) {
                    if (setup.workplace().isClosed()) {
                        return false;
                    }
                    err.println("The part " + part + " failed: " + e);
                    complete = false;
                }
            }
        }
        return complete;
    }

    private PrintWriter out() {
        return command.commandLine().getOut();
    }
}
