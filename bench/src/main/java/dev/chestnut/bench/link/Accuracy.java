package dev.chestnut.bench.link;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** How many pairs were found, how many of those are right, and how many there are to find. */
public record Accuracy(long found, long right, long wanted) {

    /** @param links the stored id that each input id was given */
    public static Accuracy ofLinks(Map<String, String> links, Map<String, String> truth) {
        long right = links.entrySet().stream()
                .filter(link -> link.getValue().equals(truth.get(link.getKey())))
                .count();
        return new Accuracy(links.size(), right, truth.size());
    }

    /** Over the pairs of rows that share a group. */
    public static Accuracy ofGroups(Collection<List<String>> groups, Map<String, String> truth) {
        return new Accuracy(
                groups.stream().mapToLong(group -> pairs(group.size())).sum(),
                groups.stream()
                        .mapToLong(group -> pairsWithin(group.stream()
                                .map(id -> truth.getOrDefault(id, id))
                                .toList()))
                        .sum(),
                pairsWithin(truth.values()));
    }

    private static long pairsWithin(Collection<String> labels) {
        return labels.stream()
                .collect(Collectors.groupingBy(Function.identity(), Collectors.counting()))
                .values()
                .stream()
                .mapToLong(Accuracy::pairs)
                .sum();
    }

    private static long pairs(long rows) {
        return rows * (rows - 1) / 2;
    }

    /** The pairs that were found wrongly, and those that were missed. */
    public long errors() {
        return found + wanted - 2 * right;
    }

    /** In percent, as the others are. */
    public double f1() {
        return 200.0 * right / Math.max(1, found + wanted);
    }

    public double precision() {
        return found == 0 ? 100 : 100.0 * right / found;
    }

    public double recall() {
        return 100.0 * right / Math.max(1, wanted);
    }
}
