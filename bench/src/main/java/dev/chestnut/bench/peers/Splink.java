package dev.chestnut.bench.peers;

import com.google.common.base.Splitter;
import com.google.common.collect.BiMap;
import com.google.common.collect.HashBiMap;
import dev.chestnut.bench.link.Accuracy;
import dev.chestnut.bench.tasks.RowTask;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Python's Splink, on DuckDB, which learns without labels too. */
public final class Splink {
    private static final double USUAL_THRESHOLD = 0.9;
    private static final List<Double> THRESHOLDS =
            List.of(0.001, 0.01, 0.05, 0.1, 0.3, 0.5, 0.7, 0.9, 0.95, 0.99, 0.999, 0.9999);

    /** Its F1 at the threshold that its guides suggest, and at the best for the task, which no user would know. */
    public record Scores(double usual, double best) {}

    record Run(Child.Finished finished, Scores scores) {}

    private record Link(String left, String right, double probability) {}

    private Splink() {}

    /** With comparisons and blocking rules that the script chooses from the data. */
    public static Scores score(RowTask task) throws IOException {
        try (Workplace workplace = new Workplace()) {
            return run(workplace, task, "any").scores();
        }
    }

    /** @param setUp {@code any}, or {@code people} for the settings that were written for the generated people */
    static Run run(Workplace workplace, RowTask task, String setUp) throws IOException {
        Path output = workplace.newFolder("splink").resolve("links.csv");
        Child.Finished finished = workplace.run(
                "python3",
                workplace.script("splink_links.py").toString(),
                setUp,
                task.folder().toString(),
                output.toString());
        List<Link> links = Files.readAllLines(output).stream()
                .skip(1)
                .map(Splitter.on(',')::splitToList)
                .map(cells -> new Link(cells.get(0), cells.get(1), Double.parseDouble(cells.get(2))))
                .toList();
        Map<String, String> truth = task.truth();
        boolean duplicates = task.isDuplicates();
        Map<Double, Double> scores = THRESHOLDS.stream().collect(Collectors.toMap(least -> least, least -> {
            List<Link> taken =
                    links.stream().filter(link -> link.probability() >= least).toList();
            return (duplicates ? Accuracy.ofGroups(components(taken), truth) : Accuracy.ofLinks(oneToOne(taken), truth))
                    .f1();
        }));
        return new Run(
                finished,
                new Scores(
                        scores.getOrDefault(USUAL_THRESHOLD, 0.0),
                        scores.values().stream().mapToDouble(f1 -> f1).max().orElse(0)));
    }

    /** The links come likeliest first, and each row takes the first that is free. */
    private static Map<String, String> oneToOne(List<Link> links) {
        BiMap<String, String> taken = HashBiMap.create();
        links.forEach(link -> {
            if (!taken.containsKey(link.left()) && !taken.containsValue(link.right())) {
                taken.put(link.left(), link.right());
            }
        });
        return taken;
    }

    /** Splink's own clustering is by connected components. */
    private static List<List<String>> components(List<Link> links) {
        Map<String, String> parents = new HashMap<>();
        links.forEach(link -> parents.put(root(parents, link.left()), root(parents, link.right())));
        return List.copyOf(List.copyOf(parents.keySet()).stream()
                .collect(Collectors.groupingBy(id -> root(parents, id)))
                .values());
    }

    private static String root(Map<String, String> parents, String id) {
        String parent = parents.computeIfAbsent(id, itself -> itself);
        String root = parent.equals(id) ? id : root(parents, parent);
        parents.put(id, root);
        return root;
    }
}
